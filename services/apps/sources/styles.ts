const STYLE_FILE = /\.(css|pcss|postcss|s[ac]ss|less|styl)$/;

/** The language of a style sheet by its name. Undefined for any other file. */
export function styleLanguageOf(file: string): string | undefined {
  return STYLE_FILE.exec(file)?.[1];
}

/** Whether a URL serves styles: a style sheet, or the style block of a component, as in `?type=style&lang.css`. */
export function servesStyles(url: string): boolean {
  if (!URL.canParse(url)) return false;
  const { pathname, search, searchParams } = new URL(url);
  const isText = ['raw', 'url'].some((name) => searchParams.has(name));
  return !isText && (STYLE_FILE.test(pathname) || STYLE_FILE.test(search));
}
