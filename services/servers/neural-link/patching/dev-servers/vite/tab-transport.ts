import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { Protocol } from 'devtools-protocol';
import { moduleKey } from '../../../../../apps/sources/module-key.ts';
import type { SourceFile } from '../../../../../apps/sources/modules.ts';
import { isLibraryUrl } from '../../../../../apps/sources/source-map.ts';
import { servesStyles, styleLanguageOf } from '../../../../../apps/sources/styles.ts';
import { isLoopbackOrigin } from '../../../../../base/net/loopback.ts';
import { ToolError } from '../../../../../base/tool-error.ts';
import type { Answer } from '../../../../browser/page/interception.ts';
import type { PageCode } from '../../page-code.ts';
import type { UpdateTarget, PatchedFile, Unpatched } from '../../patch.ts';
import type { PatchTransport, TabOptions } from '../dev-server.ts';
import type { Graph } from './graph.ts';
import { needsPlugin } from './needs-plugin.ts';
import { propagate, type Propagation } from './propagate.ts';
import { tellViteClient } from './socket.ts';
import { directUrl, isDirect, pathsOf, styleIndexOf } from './urls.ts';

const MODULE = /\.([cm]?[jt]sx?|vue|svelte|mdx)$/;
const NO_MODULES: Propagation = { stale: new Set(), boundaries: [] };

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

  async read({ file, text, scripts: [url = ''] }: SourceFile, page: PageCode): Promise<Unpatched> {
    const { base, project, code } = this.#options;
    const root = isLoopbackOrigin(base) ? ((await code.call('graphOf', page)).root ?? project) : undefined;
    const path = root && pathsOf(url, base, root).find((candidate) => existsSync(candidate));
    const onDisk = path ? { path, text: await readFile(path, 'utf8') } : undefined;
    if (!styleLanguageOf(file)) return { original: text, onDisk };
    if (onDisk) return { original: onDisk.text, onDisk };
    throw needsPlugin(
      `the dev server serves only the compiled form of ${file}, and the file is not on this machine`,
    );
  }

  async update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<void> {
    const { code } = this.#options;
    this.#graph = await code.call('graphOf', target.page);
    await this.#startAnswering();
    const restore = this.#snapshotOf(to);
    if (!(await this.#build(to)))
      throw new ToolError('CONFLICT', `${to.file} has changed on disk.`, 'Read it again, and call again.');

    const parts = await code.call('changedParts', to.file, from.text, to.text);
    const urls = to.scripts.filter((url) =>
      servesStyles(url) ? parts.styles.includes(styleIndexOf(url)) : parts.code !== 'none',
    );
    this.#declining.clear();
    try {
      await this.#runAgain(
        (urls.length > 0 ? urls : to.scripts).map(moduleKey),
        target,
        parts.code === 'template',
      );
    } catch (error) {
      restore();
      throw error;
    }
  }

  async preload(file: PatchedFile): Promise<boolean> {
    await this.#startAnswering();
    return this.#build(file);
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

  release({ file, scripts }: PatchedFile): Promise<void> {
    for (const url of scripts) this.#options.overlays.delete(moduleKey(url));
    this.#files.delete(file);
    return Promise.resolve();
  }

  holds(file: PatchedFile): Promise<boolean> {
    return Promise.resolve(this.#files.has(file.file));
  }

  #startAnswering(): Promise<unknown> {
    const { tab, base } = this.#options;
    return (this.#answering ??= tab.requests.answer(`${base}*`, (request) => this.#answer(request)));
  }

  /** A new document runs each module once. With no patch left, its requests need not be held up. */
  #startAfresh(): void {
    this.#stamps.clear();
    if (this.#files.size > 0) return;
    void this.#answering?.then((stop) => stop());
    this.#answering = undefined;
  }

  async #runAgain(changed: string[], { page }: UpdateTarget, isTemplateOnly: boolean): Promise<void> {
    const { base } = this.#options;
    // An entry that ran twice would start the app twice.
    const declining = new Set([...this.#declining, ...page.entries.map(moduleKey)]);
    const linked = changed.filter((key) => isDirect(new URL(key, base).href));
    const modules = changed.filter((key) => !linked.includes(key));
    const { stale, boundaries } =
      (modules.length > 0 ? propagate(this.#graph, modules, declining) : NO_MODULES) ?? {};
    if (!stale || !boundaries) return tellViteClient(this.#options.tab, [{ type: 'full-reload' }]);

    const timestamp = Date.now();
    for (const key of stale) this.#stamps.set(key, timestamp);
    this.#templateOnly = isTemplateOnly ? String(timestamp) : undefined;
    const updates = boundaries.map((key) => {
      const path = this.#graph.modules.get(key)?.hotPath ?? key;
      return { type: 'js-update', path, acceptedPath: path, timestamp };
    });
    for (const key of linked) {
      const path = key.slice(new URL(base).pathname.length - 1);
      updates.push({ type: 'css-update', path, acceptedPath: path, timestamp });
    }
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
    const { file, scripts, original, text, patches, onDisk } = patched;
    const request = {
      pageUrl: base,
      file,
      path: onDisk?.path,
      diskText: onDisk?.text,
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

  async #answer({ url, headers }: Protocol.Network.Request): Promise<Answer | undefined> {
    const { code, base, overlays } = this.#options;
    const { pathname, searchParams } = new URL(url);
    const isLink = Object.entries(headers).some(
      ([name, value]) => /^accept$/i.test(name) && value.includes('text/css'),
    );
    const key = moduleKey(isLink ? directUrl(url) : url);
    const patched = [...this.#files.values()].find(({ scripts }) => scripts.map(moduleKey).includes(key));
    const mayImportPatched =
      this.#stamps.size > 0 &&
      ((MODULE.test(pathname) && !isLibraryUrl(url)) || this.#graph.modules.has(key));
    if (!patched && !mayImportPatched) return undefined;
    try {
      if (patched) await this.#build(patched);
    } catch (error) {
      // The page should meet the server's own failure, and gets the patches again once the server is well.
      if (ToolError.from(error).code === 'UNAVAILABLE') return undefined;
      throw error;
    }

    if (isLink) return answerWith('text/css', overlays.get(key));
    const isTemplateOnly = searchParams.get('t') === this.#templateOnly && key.endsWith('.vue');
    const body = await code.call(
      'restamp',
      base,
      url,
      { overlay: overlays.get(key), isTemplateOnly },
      this.#stamps,
    );
    return answerWith('text/javascript', body);
  }
}

function answerWith(type: string, body: string | undefined): Answer | undefined {
  const headers = { 'content-type': `${type}; charset=utf-8`, 'cache-control': 'no-store' };
  return body === undefined ? undefined : { status: 200, headers, body };
}
