import { readFileSync } from 'node:fs';
import type { ViteDevServer } from 'vite';
import { readHostFile } from '../../base/host-file.ts';
import type { PatchReply, PatchRequest } from './patch-protocol.ts';

const HOST_CHECK_MS = 1000;

interface Overlay {
  original: string;
  text: string;
  /** The process id of the host that made the patch. */
  pid: number;
  isServed?: boolean;
}

/** The patched text that a dev server serves in place of files. */
export class Overlays {
  readonly #server: ViteDevServer;
  readonly #home: string;
  readonly #byPath = new Map<string, Overlay>();
  readonly #timer: NodeJS.Timeout;

  constructor(server: ViteDevServer, home: string) {
    this.#server = server;
    this.#home = home;
    this.#timer = setInterval(() => this.#dropOrphans(), HOST_CHECK_MS).unref();
  }

  /** An edit on disk ends a file's patches, so that the developer always sees what they saved. */
  textOf(path: string): string | undefined {
    const overlay = this.#byPath.get(path);
    if (overlay && readFileSync(path, 'utf8') === overlay.original) return overlay.text;
    this.#byPath.delete(path);
    return undefined;
  }

  /** As `textOf`, for a compiler that is about to use the text. */
  serve(path: string): string | undefined {
    const text = this.textOf(path);
    const overlay = this.#byPath.get(path);
    if (overlay) overlay.isServed = true;
    return text;
  }

  /**
   * The Vue plugin takes a block from the component that it last compiled, or else from the disk.
   * After a change to styles alone it has compiled none, so this has it compile the patched text first.
   */
  async prepareBlocks(path: string): Promise<void> {
    const { moduleGraph } = this.#server;
    const component = this.textOf(path) === undefined ? undefined : moduleGraph.getModuleById(path);
    if (!component) return;
    moduleGraph.invalidateModule(component);
    await this.#server.transformRequest(component.url);
  }

  /** Only a module that the server has already served can be read or patched. */
  async answer(module: string, write: PatchRequest['write'], pid: number): Promise<PatchReply> {
    const path = (await this.#server.moduleGraph.getModuleByUrl(module))?.file;
    if (!path || path.includes('/node_modules/') || path.startsWith(`${this.#server.config.cacheDir}/deps/`))
      throw new Error(`${module} is not one of the app's modules.`);
    const original = readFileSync(path, 'utf8');
    if (write) {
      if (write.original !== original) throw new Error(`${path} has changed on disk.`);
      if (write.text === original) this.#byPath.delete(path);
      else this.#byPath.set(path, { ...write, pid });
      this.#announce(path);
    }
    const text = this.textOf(path);
    return {
      path,
      original,
      text: text ?? original,
      isServed: text === undefined || this.#byPath.get(path)?.isServed === true,
    };
  }

  close(): void {
    clearInterval(this.#timer);
  }

  /** Drops the patches of a host that has ended, since nothing could revert them any more. */
  #dropOrphans(): void {
    for (const [path, { pid }] of this.#byPath) {
      if (readHostFile(this.#home)?.pid === pid) continue;
      this.#byPath.delete(path);
      this.#announce(path);
    }
  }

  #announce(path: string): void {
    this.#server.watcher.emit('change', path);
  }
}
