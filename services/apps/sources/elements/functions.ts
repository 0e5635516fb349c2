// The engine gives a function's script as an id, which only the Debugger domain turns into an address. Enabling that
// domain slows a page down, so the script is found by its text instead.
import { lineAt } from '../../../base/text/text.ts';
import { locate } from '../positions.ts';
import type { Script } from '../scripts.ts';
import { fileOf, isLibraryUrl } from '../source-map.ts';
import { placeIn, type ProjectFiles } from './project-files.ts';
import type { FunctionFacts, SourceLocation } from './types.ts';

const BATCH_SIZE = 16;

export class Functions {
  readonly #files: ProjectFiles;
  readonly #byScriptId = new Map<string, Script>();

  constructor(files: ProjectFiles) {
    this.#files = files;
  }

  /** `hint` is a name that the script's address may hold. */
  async scriptOf(facts: FunctionFacts, hint = ''): Promise<Script | undefined> {
    const known = this.#byScriptId.get(facts.scriptId);
    if (known) return known;
    const own = this.#files.scriptUrls(false);
    const likely = hint ? own.filter((url) => url.includes(hint)) : [];
    for (const urls of [likely, own, this.#files.scriptUrls(true)]) {
      for (let start = 0; start < urls.length; start += BATCH_SIZE) {
        const batch = urls.slice(start, start + BATCH_SIZE).map((url) => this.#files.script(url));
        const script = (await Promise.all(batch)).find(
          (each) => each && startIn(each.code, facts) !== undefined,
        );
        if (script) return this.#byScriptId.set(facts.scriptId, script).get(facts.scriptId);
      }
    }
    return undefined;
  }

  async placeOf(facts: FunctionFacts, hint?: string): Promise<SourceLocation | undefined> {
    const inHtml = startIn(this.#files.page.html ?? '', facts);
    const script = inHtml === undefined ? await this.scriptOf(facts, hint) : undefined;
    if (!script) return this.#placeInDocument(facts, inHtml);
    // A library's source map is large, and a reply does not say where in a library a function is.
    if (isLibraryUrl(script.url)) return { text: fileOf(script.url), library: true };
    return placeInScript(this.#files, script.url, facts.line + 1, facts.column + 1);
  }

  /** Where the code at an offset into a function's text comes from. */
  async placeWithin(facts: FunctionFacts, offset: number): Promise<SourceLocation | undefined> {
    const script = await this.scriptOf(facts);
    const start = script && startIn(script.code, facts);
    if (!script || start === undefined) return undefined;
    const at = start + offset;
    return placeInScript(
      this.#files,
      script.url,
      lineAt(script.code, at),
      at - script.code.lastIndexOf('\n', at),
    );
  }

  async #placeInDocument(
    { text }: FunctionFacts,
    offset: number | undefined,
  ): Promise<SourceLocation | undefined> {
    const document = await this.#files.document();
    if (!document) return undefined;
    if (offset !== undefined && document.text === this.#files.page.html)
      return document.placeAt(lineAt(document.text, offset));
    // The engine wraps the text of an attribute such as `onclick` in a function.
    const needle = /^function on\w+\(event\) \{\n([^]*)\n\}$/.exec(text)?.[1] ?? text;
    const first = document.text.indexOf(needle);
    const isUnique = first !== -1 && first === document.text.lastIndexOf(needle);
    return isUnique ? document.placeAt(lineAt(document.text, first)) : undefined;
  }
}

/** Lines and columns count from 1. */
export async function placeInScript(
  files: ProjectFiles,
  url: string,
  line: number,
  column: number,
): Promise<SourceLocation | undefined> {
  const [found] = await locate(files.page, [{ url, line, column }]);
  if (!found) return undefined;
  const script = await files.script(url);
  const place = { ...placeIn(found.file, found.line), library: found.library };
  const isBuilt = script && !(await script.map()) && isMinified(script.code);
  return isBuilt ? { ...place, text: `${found.file} (built, with no source map)` } : place;
}

export function isMinified(code: string): boolean {
  return code.length / code.split('\n').length > 250;
}

/** Where the function starts, if this code has it at the position that the engine gave. */
function startIn(code: string, { line, column, text }: FunctionFacts): number | undefined {
  let lineStart = 0;
  for (let passed = 0; passed < line; passed++) {
    lineStart = code.indexOf('\n', lineStart) + 1;
    if (lineStart === 0) return undefined;
  }
  // The position is that of the parameters, which come after the name.
  const from = Math.max(lineStart + column - text.length, 0);
  const at = code.slice(from, lineStart + column + text.length).lastIndexOf(text, lineStart + column - from);
  return at === -1 ? undefined : from + at;
}
