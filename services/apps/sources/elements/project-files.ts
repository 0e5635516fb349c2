// Finds the files that a page was made from. A dev server's answers do not always say where their lines were.
import { readFile, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { fetchFromDevServer } from '../../../base/net/dev-server.ts';
import { isLoopbackOrigin } from '../../../base/net/loopback.ts';
import { nameOfRecorded } from '../app-folder.ts';
import { loadScript, type Script } from '../scripts.ts';
import { fileOf, isLibrary, isLibraryUrl } from '../source-map.ts';
import type { InspectedPage, SourceLocation, SourceText } from './types.ts';

const MAX_FILE_BYTES = 5_000_000;
const MAX_SCRIPTS = 3000;
const MAX_ROOT_PROBES = 30;
const FETCH_TIMEOUT_MS = 5000;
const READABLE = /\.(?:p?css|postcss|s[ac]ss|less|vue|svelte|astro|html?)$/;

export interface DocumentText extends SourceText {
  placeAt(line: number): SourceLocation;
}

export const placeIn = (file: string, line: number): SourceLocation => ({
  text: `${file}:${line}`,
  library: isLibrary(file),
});

/** What one call has learnt about a page's files. */
export class ProjectFiles {
  readonly page: InspectedPage;
  readonly #scripts = new Map<string, Promise<Script | undefined>>();
  readonly #sheetUrls: string[];
  #root?: Promise<string | undefined>;
  #document?: Promise<DocumentText | undefined>;

  constructor(page: InspectedPage, sheetUrls: string[] = []) {
    this.page = page;
    this.#sheetUrls = sheetUrls;
  }

  get isVite(): boolean {
    return this.page.scripts.some((url) => url.includes('/@vite/client'));
  }

  scriptUrls(ofLibraries: boolean): string[] {
    return this.page.scripts.filter((url) => isLibraryUrl(url) === ofLibraries).slice(0, MAX_SCRIPTS);
  }

  script(url: string): Promise<Script | undefined> {
    const script = this.#scripts.get(url) ?? loadScript(this.page, url);
    this.#scripts.set(url, script);
    return script;
  }

  /**
   * A page names these paths, so only a page on this machine is followed to the disk, and only to style sheets and
   * markup. Their text is never returned. Asking Vite for `?raw` instead would add a module to its graph, and the
   * next edit of that file would then reload the page.
   */
  async read(path: string): Promise<string | undefined> {
    const isLocal = isAbsolute(path) && !/^[/\\]{2}/.test(path);
    if (!isLoopbackOrigin(this.page.url) || !isLocal || !READABLE.test(path)) return undefined;
    const found = await stat(path).catch(() => undefined);
    if (!found?.isFile() || found.size > MAX_FILE_BYTES) return undefined;
    return readFile(path, 'utf8').catch(() => undefined);
  }

  /** The folder that Vite serves. */
  root(): Promise<string | undefined> {
    return (this.#root ??= this.#findRoot());
  }

  /** The name of a file on disk, relative to the project where that is shorter. */
  async nameOf(path: string): Promise<string> {
    if (!isAbsolute(path)) return path;
    const inApp = nameOfRecorded(this.page.url, path);
    if (inApp) return inApp;
    const name = relative((await this.root()) ?? this.page.project, path).replaceAll(sep, '/');
    return name.length < path.length ? name : path;
  }

  /** The HTML that the document is written in. */
  document(): Promise<DocumentText | undefined> {
    return (this.#document ??= this.#findDocument());
  }

  /** Vite's transforms leave a module's path on disk in its text, and its address is the end of that path. */
  async #findRoot(): Promise<string | undefined> {
    if (!this.isVite) return undefined;
    const urls = [...this.scriptUrls(false), ...this.#sheetUrls].filter((url) =>
      /\.(?:[jt]sx|vue|s?css)(?:\?|$)/.test(url),
    );
    for (const url of urls.filter((each) => !each.includes('/@fs/')).slice(0, MAX_ROOT_PROBES)) {
      const code = (await this.script(url))?.code ?? '';
      const steps = fileOf(url).split('/');
      const paths = [
        ...code.matchAll(/(?:__vite__id = |_jsxFileName = |fileName: |__file['"], ?)"([^"?]+)/g),
      ];
      // The first step of the address may be the app's base, which is no folder.
      for (const ending of [steps, steps.slice(1)].map((rest) => `/${rest.join('/')}`)) {
        const path = paths.find(([, each]) => each?.endsWith(ending))?.[1];
        if (path) return path.slice(0, -ending.length);
      }
    }
    return undefined;
  }

  async #findDocument(): Promise<DocumentText | undefined> {
    const { html, documentUrl, project } = this.page;
    if (!/^https?:/.test(documentUrl)) return undefined;
    const path = fileOf(documentUrl);
    const names = /\.html?$/.test(path) ? [path] : [join(path, 'index.html'), `${path}.html`, 'index.html'];
    const named = (file: string, text: string): DocumentText => ({
      file,
      text,
      placeAt: (line) => placeIn(file, line),
    });
    const root = await this.root();
    for (const name of names.flatMap((each) => [each, join('public', each)])) {
      const text = await this.read(join(root ?? project, name));
      // Vite adds lines to what it serves, so only the markup of the body is compared.
      const isSame = text === html || (this.isVite && (root !== undefined || hasSameBody(text, html ?? '')));
      if (text !== undefined && isSame) return named(name.replaceAll(sep, '/'), text);
    }
    if (html === undefined) return undefined;
    const [first = ''] = names;
    if (!this.isVite && (first === path || (await this.#servesAsIndex(html)))) return named(first, html);
    const where = `the HTML as served at /${path}, which has no source map`;
    return {
      file: where,
      text: html,
      placeAt: (line) => ({ text: `line ${line} of ${where}`, library: false }),
    };
  }

  async #servesAsIndex(html: string): Promise<boolean> {
    const index = new URL('index.html', this.page.documentUrl);
    if (!new URL(this.page.documentUrl).pathname.endsWith('/') || !isLoopbackOrigin(index.href)) return false;
    try {
      const response = await fetchFromDevServer(index, {
        signal: AbortSignal.timeout(FETCH_TIMEOUT_MS),
      });
      const length = Number(response.headers.get('content-length') ?? 0);
      if (response.ok && length <= MAX_FILE_BYTES) return (await response.text()) === html;
      await response.body?.cancel();
    } catch {
      // A server that does not answer has no such file.
    }
    return false;
  }
}

function hasSameBody(file: string | undefined, served: string): boolean {
  const body = (html: string): string =>
    html.slice(Math.max(html.indexOf('<body'), 0)).split('<script')[0] ?? '';
  return file !== undefined && body(file) === body(served);
}
