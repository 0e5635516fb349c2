import { createHash } from 'node:crypto';
import { cpSync, mkdirSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { EventEmitter, once } from 'node:events';
import type { Plugin, ViteDevServer } from 'vite';
import { tryLock } from '../../../../services/base/process-lock.ts';
import { type ProvingApp, serveProving } from '../serve.ts';
import type { Bug, Patch } from './bug.ts';
import { slowRequests } from './slow-requests.ts';

const PROVING = fileURLToPath(new URL('..', import.meta.url));
const UPDATE_TIMEOUT_MS = 20_000;

export type AppCopy = Awaited<ReturnType<typeof serveCopy>>;

/** Serves a copy of an app, in which one bug at a time can be planted and fixed. */
export async function serveCopy(name: ProvingApp) {
  const { folder, release } = await takeFolder(name);
  const [original, root] = [join(PROVING, name), join(folder, name)];
  rmSync(join(root, 'src'), { recursive: true, force: true });
  cpSync(original, root, { recursive: true });
  rmSync(join(folder, 'node_modules'), { force: true });
  symlinkSync(realpathSync(join(PROVING, 'node_modules')), join(folder, 'node_modules'), 'junction');

  let server: ViteDevServer;
  let planted: Bug | undefined;
  const updates = new EventEmitter();
  const reportUpdates: Plugin = {
    name: 'report-updates',
    configureServer: (own) => void (server = own),
    hotUpdate: { order: 'post', handler: () => void updates.emit('update') },
  };
  const served = await serveProving(name, {
    config: {
      root,
      cacheDir: join(root, 'node_modules/.vite'),
      plugins: [reportUpdates, slowRequests(() => planted?.slowRequest)],
    },
  });

  const read = (file: string): string => readFileSync(join(root, file), 'utf8');

  /** A file watcher would report the write at some later time, so this tells the dev server itself. */
  async function write(file: string, text: string): Promise<void> {
    if (read(file) === text) return;
    const path = join(root, file);
    writeFileSync(path, text);
    const updated = once(updates, 'update', { signal: AbortSignal.timeout(UPDATE_TIMEOUT_MS) });
    server.watcher.emit('change', path);
    await updated;
  }

  return {
    root,
    url: served.url,
    read,
    edit: (patch: Patch) => write(patch.file, patched(read(patch.file), patch)),
    /** Takes out whatever was planted or edited for the last bug. */
    async plant(bug: Bug): Promise<void> {
      const files = new Set([...patchesOf(planted), ...patchesOf(bug)].map(({ file }) => file));
      planted = bug;
      for (const file of files) {
        const patches = patchesOf(bug).filter((patch) => patch.file === file);
        await write(file, patches.reduce(patched, readFileSync(join(original, file), 'utf8')));
      }
    },
    close: () => served.close().finally(release),
  };
}

const patchesOf = (bug?: Bug): Patch[] => (bug ? [...(bug.groundwork ?? []), bug.patch] : []);

function patched(text: string, { file, oldText, newText }: Patch): string {
  const parts = text.split(oldText);
  if (parts.length !== 2) throw new Error(`${file} has this ${parts.length - 1} times, not once: ${oldText}`);
  return parts.join(newText);
}

/** Vite's cache of dependencies holds only for one root, so each run takes the first free one of the same folders. */
async function takeFolder(name: ProvingApp): Promise<{ folder: string; release: () => void }> {
  const checkout = createHash('sha256').update(PROVING).digest('hex').slice(0, 8);
  for (let slot = 1; ; slot++) {
    const folder = join(realpathSync(tmpdir()), `sightline-bugs-${checkout}`, `${name}-${slot}`);
    mkdirSync(folder, { recursive: true });
    const release = await tryLock(folder, 'start');
    if (release) return { folder, release };
  }
}
