import { createRequire } from 'node:module';
import { compileStyleAsync, type SFCStyleCompileOptions } from '@vue/compiler-sfc';
import { diffLines, structuredPatch } from 'diff';
import { parseFile } from '../../../../../apps/sources/formats/index.ts';
import { plainSource } from '../../../../../apps/sources/same-source.ts';
import { messageOf } from '../../../../../base/errors.ts';
import { doesNotCompile } from '../../code/read-patch.ts';
import { needsPlugin } from './needs-plugin.ts';
import { cssLiteralIn, isDirect, styleIndexOf } from './urls.ts';

/** What the dev server's own pipeline would have to resolve in new CSS. */
const UNRESOLVED =
  /@(?:import|apply|tailwind|theme|utility|variant)\b|\bcomposes\b|\btheme\(|\burl\((?!["']?(?:[/#]|data:|https?:))/;
const PREPROCESSED = ['scss', 'sass', 'less', 'styl', 'stylus'];

export interface RestyleRequest {
  file: string;
  /** Where the file is on disk. A preprocessor and the files that it imports are found from there. */
  path?: string;
  original: string;
  patched: string;
}

/** The module that Vite serves for some styles, with a patch compiled into it. */
export async function restyle(request: RestyleRequest, url: string, module: string): Promise<string> {
  const { file, original, patched } = request;
  const [before, after] = [blockOf(file, original, url), blockOf(file, patched, url)];
  if (before.source === after.source) return module;
  const literal = cssLiteralIn(module);
  if (!literal && !isDirect(url)) throw needsPlugin(`the app imports ${file} as text`);
  if (String(bindingsIn(before.source)) !== String(bindingsIn(after.source)))
    throw needsPlugin('it changes which values the styles take from the script');

  const old = await compile(before, request, url, module).catch((error: unknown) => {
    throw needsPlugin(`${file} compiles only with the dev server's own settings (${firstLineOf(error)})`);
  });
  const next = await compile(after, request, url, module).catch((error: unknown) => {
    throw doesNotCompile(`${firstLineOf(error)} in ${file}`);
  });
  const newName = next.unknownNames.find((name) => !old.unknownNames.includes(name));
  if (newName) throw needsPlugin(`the CSS module would export a new name, ${newName}`);
  const added = diffLines(old.css, next.css).flatMap((change) => (change.added ? change.value : []));
  const [unresolved] = UNRESOLVED.exec(added.join('')) ?? [];
  if (unresolved) throw needsPlugin(`only the dev server can resolve ${unresolved.replace(/\($/, '()')}`);

  const served = plainSource(literal ? (JSON.parse(literal) as string) : module);
  const css = merge(served, old.css, next.css);
  if (css === undefined) throw needsPlugin(`the dev server has rewritten that part of ${file}`);
  return literal ? module.replace(literal, () => JSON.stringify(css)) : css;
}

interface Styles {
  source: string;
  language: string;
}

const firstLineOf = (error: unknown): string => messageOf(error).split('\n', 1).join();
const bindingsIn = (source: string): string[] => [...new Set(source.match(/\bv-bind\([^()]*\)/g))].sort();

function blockOf(file: string, text: string, url: string): Styles {
  const { start = 0, end = 0, language = 'css' } = parseFile(file, text).styles[styleIndexOf(url)] ?? {};
  return { source: plainSource(text.slice(start, end)), language };
}

/** Takes the steps that Vite takes: the preprocessor, the names of a CSS module, and a component's scope. */
async function compile(
  { source, language }: Styles,
  { file, path = file }: RestyleRequest,
  url: string,
  module: string,
): Promise<{ css: string; unknownNames: string[] }> {
  const { pathname, search, searchParams } = new URL(url);
  const isModule = [pathname, search].some((part) => /\.module\.\w+$/.test(part));
  const [isBlock, isPreprocessed] = [searchParams.has('vue'), PREPROCESSED.includes(language)];
  const unknownNames: string[] = [];
  if (!isModule && !isBlock && !isPreprocessed) return { css: source, unknownNames };

  const names = exportedNames(module);
  const { code, errors } = await compileStyleAsync({
    source,
    filename: path,
    id: searchParams.get('scoped') ?? '',
    scoped: searchParams.has('scoped'),
    trim: isBlock,
    modules: isModule,
    modulesOptions: {
      generateScopedName(name) {
        if (!names.has(name)) unknownNames.push(name);
        return names.get(name) ?? name;
      },
    },
    preprocessLang: isPreprocessed ? (language as SFCStyleCompileOptions['preprocessLang']) : undefined,
    preprocessOptions: language === 'sass' ? { syntax: 'indented' } : {},
    preprocessCustomRequire: (name) => preprocessorOf(name, path),
  });
  if (errors[0]) throw errors[0];
  return { css: code, unknownNames };
}

/** Uses the app's own copy, so that the patch compiles as the rest of its styles do. */
function preprocessorOf(name: string, path: string): unknown {
  const require = createRequire(path);
  try {
    return require(name);
  } catch (error) {
    if (name !== 'sass') throw error;
    return require('sass-embedded');
  }
}

/** The generated name of each class of a CSS module, read from the module's exports. */
function exportedNames(module: string): Map<string, string> {
  const exports = module.slice(module.indexOf('\n', module.indexOf('const __vite__css')));
  const pairs = [...exports.matchAll(/(?:export const ([\w$]+) = |"([\w-]+)": ?)"([^"\s]+)/g)];
  return new Map(pairs.map(([, variable, key, name = '']) => [variable ?? key ?? '', name]));
}

/**
 * Makes in `served` the change that turns `old` into `next`. The two differ from what is served where the dev
 * server has inlined an import or rewritten a URL. Undefined unless each changed part has exactly one place.
 */
function merge(served: string, old: string, next: string): string | undefined {
  const squashed = (css: string): string => css.replace(/\s+/g, '');
  if (squashed(served) === squashed(old)) return next;
  const withContext = (context: number): string | undefined => {
    let css = served;
    for (const { lines } of structuredPatch('', '', old, next, '', '', { context }).hunks) {
      const side = (mark: string): string =>
        lines
          .flatMap((line) => (line.startsWith(' ') || line.startsWith(mark) ? line.slice(1) : []))
          .join('\n');
      const [head, tail, ...others] = css.split(side('-'));
      if (tail === undefined || others.length > 0) return undefined;
      css = `${head ?? ''}${side('+')}${tail}`;
    }
    return css;
  };
  return withContext(3) ?? withContext(1);
}
