import { readFile } from 'node:fs/promises';
import { isAbsolute, join } from 'node:path';
import { moduleKey } from '../../../../../apps/sources/module-key.ts';
import { isLoopbackOrigin } from '../../../../../base/net/loopback.ts';
import { ToolError } from '../../../../../base/tool-error.ts';
import type { Answer } from '../../../../browser/page/interception.ts';
import type { PageCode } from '../../page-code.ts';
import type { UpdateTarget, PatchedFile, Unpatched } from '../../patch.ts';
import type { PatchTransport, TabOptions } from '../dev-server.ts';
import type { Graph } from './graph.ts';
import { propagate } from './propagate.ts';
import { tellViteClient } from './socket.ts';

const OWN_MODULE = /^(?!.*\/node_modules\/).*\.([cm]?[jt]sx?|vue|mdx)$/;
const SCRIPT_HEADERS = { 'content-type': 'text/javascript; charset=utf-8', 'cache-control': 'no-store' };

interface Options extends TabOptions {
  /** The URL of the dev server's root. */
  base: string;
}

/**
 * Patches one tab of the host's browser with no help from the dev server. It answers the tab's requests for
 * the patched module itself, and plays the server's part in a hot update.
 */
export class TabTransport implements PatchTransport {
  readonly reach = 'this tab';
  readonly #options: Options;
  readonly #files = new Map<string, PatchedFile>();
  /** When each module was last made to run again. Its importers must ask for that run. */
  readonly #stamps = new Map<string, number>();
  readonly #declining = new Set<string>();
  #graph: Graph = { modules: new Map(), libraries: [] };
  #templateOnly?: string;
  #answering?: Promise<() => Promise<void>>;

  constructor(options: Options) {
    this.#options = options;
    const { cdp, frames } = options.tab;
    // The request for a document is the only event that is sure to come before its requests for modules.
    cdp.on('Network.requestWillBeSent', ({ type, frameId }) => {
      if (type === 'Document' && frameId === frames.mainId) this.#startAfresh();
    });
  }

  async read({ file, text }: { file: string; text: string }, page: PageCode): Promise<Unpatched> {
    const { base, project, code } = this.#options;
    if (!isLoopbackOrigin(base)) return { original: text };
    const { root = project } = await code.call('graphOf', page);
    const path = isAbsolute(file) ? file : join(root, file.slice(new URL(base).pathname.length - 1));
    const onDisk = await readFile(path, 'utf8').catch(() => undefined);
    return { original: text, onDisk: onDisk === undefined ? undefined : { path, text: onDisk } };
  }

  async update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<void> {
    const { code, tab, base } = this.#options;
    this.#graph = await code.call('graphOf', target.page);
    await (this.#answering ??= tab.requests.answer(`${base}*`, ({ url }) => this.#answer(url)));
    const restore = this.#snapshotOf(to);
    if (!(await this.#build(to)))
      throw new ToolError('CONFLICT', `${to.file} has changed on disk.`, 'Read it again, and call again.');

    const keys = to.scripts.map(moduleKey);
    const isTemplateOnly = await code.call('changesTemplateOnly', to.file, from.text, to.text);
    this.#declining.clear();
    try {
      await this.#runAgain(keys, target, isTemplateOnly);
    } catch (error) {
      restore();
      throw error;
    }
  }

  async withdraw(earlier: PatchedFile, target: UpdateTarget): Promise<void> {
    await this.#build(earlier);
    // A page that never takes this update gets the old code when it loads again.
    this.#runAgain(earlier.scripts.map(moduleKey), target, false).catch(() => undefined);
  }

  async passOn(declined: string[], target: UpdateTarget): Promise<void> {
    const modules = [...this.#graph.modules].filter(([, { hotPath = '' }]) => declined.includes(hotPath));
    const keys = modules.map(([key]) => key);
    for (const key of keys) this.#declining.add(key);
    await this.#runAgain(keys, target, false);
  }

  holds(file: PatchedFile): Promise<boolean> {
    return Promise.resolve(this.#files.has(file.file));
  }

  /** A new document runs each module once. With no patch left, its requests need not be held up. */
  #startAfresh(): void {
    this.#stamps.clear();
    if (this.#files.size > 0) return;
    void this.#answering?.then((stop) => stop());
    this.#answering = undefined;
  }

  async #runAgain(changed: string[], { page }: UpdateTarget, isTemplateOnly: boolean): Promise<void> {
    // An entry that ran twice would start the app twice.
    const declining = new Set([...this.#declining, ...page.entries.map(moduleKey)]);
    const { stale, boundaries } = propagate(this.#graph, changed, declining) ?? {};
    if (!stale || !boundaries) return tellViteClient(this.#options.tab, [{ type: 'full-reload' }]);

    const timestamp = Date.now();
    for (const key of stale) this.#stamps.set(key, timestamp);
    this.#templateOnly = isTemplateOnly ? String(timestamp) : undefined;
    const updates = boundaries.map((key) => {
      const path = this.#graph.modules.get(key)?.hotPath ?? key;
      return { type: 'js-update', path, acceptedPath: path, timestamp };
    });
    await tellViteClient(this.#options.tab, [
      // Without this, a Vue module would take the update for a repeat of the developer's last edit.
      { type: 'custom', event: 'file-changed', data: { file: '' } },
      { type: 'update', updates },
    ]);
  }

  /** Returns a function that restores what the tab gets for a file now, even if the dev server is down by then. */
  #snapshotOf({ file, scripts }: PatchedFile): () => void {
    const { overlays } = this.#options;
    const patched = this.#files.get(file);
    const served = scripts.map(moduleKey).map((key) => ({ key, module: overlays.get(key) }));
    return () => {
      if (patched) this.#files.set(file, patched);
      else this.#files.delete(file);
      for (const { key, module } of served) {
        if (module === undefined) overlays.delete(key);
        else overlays.set(key, module);
      }
    };
  }

  /** Compiles a file's patches into its served modules. If the file was edited, ends them and returns false. */
  async #build(patched: PatchedFile): Promise<boolean> {
    const { code, base, overlays } = this.#options;
    const { file, scripts, original, text, patches } = patched;
    const request = {
      pageUrl: base,
      file,
      scripts,
      original,
      patched: text,
      libraries: this.#graph.libraries,
    };
    const rebuilt = patches.length > 0 ? await code.call('rebuild', request) : new Map<string, string>();
    for (const url of scripts) overlays.delete(moduleKey(url));
    for (const [url, module] of rebuilt ?? []) overlays.set(moduleKey(url), module);
    if (rebuilt?.size) this.#files.set(file, patched);
    else this.#files.delete(file);
    return rebuilt !== undefined;
  }

  async #answer(url: string): Promise<Answer | undefined> {
    const { code, base, overlays } = this.#options;
    const { pathname, searchParams } = new URL(url);
    const key = moduleKey(url);
    const patched = [...this.#files.values()].find(({ scripts }) => scripts.map(moduleKey).includes(key));
    if (!OWN_MODULE.test(pathname) || (!patched && this.#stamps.size === 0)) return undefined;
    try {
      if (patched) await this.#build(patched);
    } catch (error) {
      // The page should meet the server's own failure, and gets the patches again once the server is well.
      if (ToolError.from(error).code === 'UNAVAILABLE') return undefined;
      throw error;
    }

    const isTemplateOnly = searchParams.get('t') === this.#templateOnly && pathname.endsWith('.vue');
    const body = await code.call(
      'restamp',
      base,
      url,
      { overlay: overlays.get(key), isTemplateOnly },
      this.#stamps,
    );
    return body === undefined ? undefined : { status: 200, headers: SCRIPT_HEADERS, body };
  }
}
