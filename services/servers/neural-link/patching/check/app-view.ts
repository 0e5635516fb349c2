import { isAbsolute, relative, resolve } from 'node:path';
import type { Load } from '../../../../../client/sources/scripts.ts';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';
import { mayDownload } from '../../../../apps/sources/download.ts';
import { moduleKey } from '../../../../apps/sources/module-key.ts';
import { learnNuxtProject } from '../../../../apps/sources/nuxt.ts';
import { fileOf } from '../../../../apps/sources/source-map.ts';
import { pageOf, type Sources } from '../../../../apps/sources/sources.ts';
import { isInside, realPathOf } from '../../../../base/files/real-path.ts';
import { isLoopbackOrigin } from '../../../../base/net/loopback.ts';
import type { DevServer } from '../dev-servers/dev-server.ts';
import { findDevServer } from '../dev-servers/index.ts';
import type { Code } from '../patch.ts';
import type { PageState } from './code-state.ts';
import { type DatedFile, dated, type PageFile, partialsOf, servedFiles } from './page-files.ts';

/** A change that the dev server has seen, and sent no update for in this time, compiles to the same code. */
const NO_UPDATE_MS = 1500;

/** A page's code beside the files on disk, at one moment. */
export interface Snapshot {
  state: PageState;
  /** Absent if no known dev server serves the page file by file. */
  server?: DevServer;
  files: DatedFile[];
}

/** One document's code as the files of a project. It keeps what it has worked out until the page loads more. */
export class AppView {
  readonly #session: AppSession;
  readonly #sources: Sources;
  readonly #code: Code;
  readonly project: string;
  /** The folder that the dev server serves. It is taken to be the project until the server's modules tell. */
  #root?: string;
  #known?: { version: number; root: string; served: PageFile[] };
  /** Partials and bundled files are costly to find, so only a check looks for them. Actions use what it found. */
  #indirect?: { stamp: string; files: PageFile[] };
  #askedForRootAt = -1;

  constructor(session: AppSession, project: string, sources: Sources, code: Code, root?: string) {
    [this.#session, this.#sources, this.#code, this.#root] = [session, sources, code, root];
    this.project = realPathOf(project);
  }

  get root(): string | undefined {
    return this.#root;
  }

  /** With `named`, the files that a check was given, it also looks for the files that are costly to find. */
  async snapshot(state: PageState, named?: string[]): Promise<Snapshot> {
    const { url } = pageOf(this.#session);
    const urls = state.loads.map((load) => load.url);
    await learnNuxtProject(urls.filter((script) => mayDownload(url, script)));
    const { version, bundler } = state;
    const server = bundler ? undefined : findDevServer(url, urls);
    // Only a server on this machine may say where its files are.
    if (server && !this.#root && this.#askedForRootAt !== version && isLoopbackOrigin(server.base)) {
      this.#askedForRootAt = version;
      this.#root = await server.findRoot(state.loads.flatMap((load) => (load.failed ? [] : load.url)));
    }
    if (server && !this.#root && named) this.#root = this.#rootFrom(named, server, urls);
    const root = this.#root ?? this.project;
    if (this.#known?.version !== version || this.#known.root !== root)
      this.#known = { version, root, served: server ? servedFiles(server, realPathOf(root), state) : [] };

    const { served } = this.#known;
    const isServed = served.some(({ kind }) => kind === 'module');
    const stamp = `${version} ${bundler?.builtAt}`;
    if (named)
      this.#indirect = { stamp, files: await (isServed ? partialsOf(served, root) : this.#bundled(state)) };
    const indirect = this.#indirect?.stamp === stamp ? this.#indirect.files : [];
    const files = await dated([...(isServed ? served : []), ...indirect]);
    return { state, server: isServed ? server : undefined, files };
  }

  /** The full path that a caller means. It is read from the project's folder, or else from the dev server's. */
  pathOf(name: string, exists: (path: string) => boolean): string {
    const inProject = resolve(this.project, name);
    const candidates = isAbsolute(name) || !this.#root ? [inProject] : [inProject, resolve(this.#root, name)];
    return realPathOf(candidates.find(exists) ?? inProject);
  }

  /** A path as a reply gives it: from the project's folder, or else from the dev server's, or else in full. */
  nameOf(path: string): string {
    const folder = [this.project, this.#root].find((one) => one !== undefined && isInside(one, path));
    return (folder ? relative(folder, path) : path).replaceAll('\\', '/');
  }

  /** A file whose path ends as a loaded module's URL does shows where the server's root is. */
  #rootFrom(named: string[], server: DevServer, urls: string[]): string | undefined {
    const endings = urls.map((url) => `/${fileOf(url).slice(fileOf(server.base).length)}`);
    for (const path of named.map((name) => resolve(this.project, name).replaceAll('\\', '/'))) {
      const [ending] = endings.filter((one) => path.endsWith(one)).toSorted((a, b) => b.length - a.length);
      if (ending) return path.slice(0, -ending.length);
    }
    return undefined;
  }

  async #bundled({ loads, documentAt, bundler }: PageState): Promise<PageFile[]> {
    const page = { ...this.#sources.view(pageOf(this.#session)), scripts: loads.map(({ url }) => url) };
    const byKey = new Map(loads.map((load) => [moduleKey(load.url), load]));
    const found = await this.#code.call('bundledFilesOf', page, this.project);
    const loadsOf = (url: string): Load[] => {
      const load = byKey.get(moduleKey(url));
      // A bundler's hot update brings the page up to date with no new load of the bundle.
      if (bundler) return [{ url, at: Math.max(load?.at ?? documentAt, bundler.builtAt) }];
      return load ? [load] : [];
    };
    return found
      .map(({ urls, ...file }): PageFile => ({ ...file, kind: 'bundled', loads: urls.flatMap(loadsOf) }))
      .filter((file) => file.loads.length > 0);
  }
}

/** Whether the page fetched a file before its last change, and so runs older code. */
export function isBehind({ path, changedAt, loadedAt, differs }: DatedFile, { noticed }: PageState): boolean {
  const noticedAt = noticed[path.replaceAll('\\', '/')] ?? 0;
  const compilesTheSame = noticedAt >= changedAt && Date.now() - noticedAt > NO_UPDATE_MS;
  return differs === true || (loadedAt < changedAt && !compilesTheSame);
}

/** Whether a file's new code has loaded, while the app goes on using the old. */
export function isOutdated({ loads }: DatedFile, { outdated }: PageState): boolean {
  return loads.some(({ url }) => outdated.includes(url));
}

/** The files whose newest load failed. An earlier failure no longer counts once the app has loaded without it. */
export function failedFiles({ files, state }: Snapshot): DatedFile[] {
  const since = state.errors.some(({ module }) => module) ? 0 : state.codeAt;
  return files.filter(
    ({ kind, loads }) => kind === 'module' && loads.some(({ failed, at }) => failed && at >= since - 1),
  );
}
