import { isAbsolute, join } from 'node:path';
import { fileOf, isLibraryUrl } from '../../../../../apps/sources/source-map.ts';

/** Vite serves a style sheet as a script, unless a `<link>` asks for it or its URL has `?direct`. */
export function directUrl(href: string): string {
  const { origin, pathname } = new URL(href);
  return `${origin}${pathname}?direct`;
}

export function isDirect(url: string): boolean {
  return new URL(url).searchParams.has('direct');
}

/** Where on disk the app's own file behind a URL may be, the likeliest place first. */
export function pathsOf(url: string, base: string, root: string): string[] {
  if (!url.startsWith(base)) return [];
  const file = fileOf(`/${new URL(url).pathname.slice(new URL(base).pathname.length)}`);
  if (isLibraryUrl(url)) return [];
  return isAbsolute(file) ? [join(file)] : [join(root, file), join(root, 'public', file)];
}

/** Which of its file's style blocks a URL serves. A whole style sheet, even one that a component names, is block 0. */
export function styleIndexOf(url: string): number {
  const { searchParams } = new URL(url);
  return searchParams.has('src') ? 0 : Number(searchParams.get('index'));
}

/** The literal that holds the CSS in the script that Vite makes of a style sheet. */
export function cssLiteralIn(code: string): string | undefined {
  return /^const __vite__css = ("[^\n]*")/m.exec(code)?.[1];
}
