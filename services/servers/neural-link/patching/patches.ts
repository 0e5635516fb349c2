import { EventEmitter } from 'node:events';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { overlaysKey, pageOf } from '../../../apps/sources/sources.ts';
import { WorkerCalls } from '../../../base/async/worker-calls.ts';
import { isLoopbackOrigin } from '../../../base/net/loopback.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Caller } from '../../../core/pipeline/call.ts';
import type { Pages } from '../../browser/pages.ts';
import type { PatchingDependencies } from './dependencies.ts';
import { findDevServer } from './dev-servers/index.ts';
import { DiskTransport } from './disk-transport.ts';
import { otherTabsOn } from './other-tabs.ts';
import type { PageCode } from './page-code.ts';
import { PatchSet, type PatchSetOptions } from './patch-set.ts';
import type { Code } from './patch.ts';
import { planSave, writeAll } from './save.ts';

const CHECK_MS = 2000;

/** A patched file, as the window shows it. */
export interface PatchedFileInfo {
  patchSet: string;
  file: string;
  /** The apps that run it. */
  sessionIds: string[];
  /** Where it would be saved. */
  path?: string;
  patches: { key: string; line: number; agent: string; language: string; before: string; after: string }[];
}

/** Every patch that is in force on pages with Sightline's client. Neo.mjs apps keep their own. */
export class Patches extends EventEmitter<{ changed: [] }> {
  readonly code: Code = new WorkerCalls('code.worker.js');
  readonly #context: PatchingDependencies;
  readonly #pages: Pages;
  readonly #patchSets = new Map<string, PatchSet>();
  /** The patches that are written to disk, by the app's origin and the project. */
  readonly #edits = new Map<string, PatchSet>();
  readonly #timer = setInterval(() => this.#dropEnded(), CHECK_MS).unref();

  constructor(context: PatchingDependencies, pages: Pages) {
    super();
    this.#context = context;
    this.#pages = pages;
    context.bridge.sessions.on('connected', (session) => this.#remind(session));
  }

  /** By the dev server's address, or by `overlaysKey` for those of one tab. */
  get sets(): ReadonlyMap<string, PatchSet> {
    return this.#patchSets;
  }

  /** Where the page's patches are kept, if it has any. Reverting needs no opt-in. */
  patchSetOf(session: AppSession): PatchSet | undefined {
    return [...this.#patchSets.values()].find(
      (patchSet) => patchSet.files.size > 0 && patchSet.runsIn(session),
    );
  }

  /** The patches that a page runs and that are written to disk, if it has any. */
  editsOf(session: AppSession): PatchSet | undefined {
    return [...this.#edits.values()].find((edits) => edits.files.size > 0 && edits.runsIn(session));
  }

  /** Throws unless the page is served from this machine and has been opted in. */
  openOnDisk(session: AppSession, { hotPatching }: PageCode, { project }: Caller): PatchSet {
    const { origin = '', tabs, appName } = session;
    if (!hotPatching && !this.#pages.find(tabs[0]?.pageId)?.hotPatching) throw notOptedIn(session, false);
    if (!isLoopbackOrigin(origin)) {
      const cause = `${appName} can be patched only on disk, and its dev server is not on this machine.`;
      throw new ToolError('UNSUPPORTED', cause, 'Edit the file, and call check_app.');
    }
    const key = `${origin} ${project}`;
    const edits =
      this.#edits.get(key) ??
      new PatchSet({
        context: this.#context,
        code: this.code,
        transport: new DiskTransport(project),
        runsIn: (other) => other.origin === origin,
        onChange: () => undefined,
      });
    this.#edits.set(key, edits);
    return edits;
  }

  /** The files whose patches in this page were ended by an edit on disk, or by a restart of the dev server. */
  endedIn(session: AppSession): string[] {
    return [...this.#patchSets.values()].flatMap((patchSet) =>
      patchSet.runsIn(session) ? [...patchSet.ended] : [],
    );
  }

  /** Throws unless the page can be patched and has been opted in. */
  async open(session: AppSession, page: PageCode, caller: Caller): Promise<PatchSet> {
    const { url, scripts, hotPatching, bundler } = page;
    if (bundler) return this.openOnDisk(session, page, caller);
    const server = findDevServer(url, scripts);
    if (!server) {
      throw new ToolError(
        'UNSUPPORTED',
        `patch_code needs the dev server of Vite, Next.js, Rsbuild or Angular, and ${session.appName} is not served by one.`,
        'Open the app on its dev server, or edit the file.',
      );
    }
    const { bridge, credentials, sources, settings } = this.#context;
    const { origin, pageId } = session;
    const { base } = server;
    const tab = this.#pages.find(pageId);
    const key = overlaysKey(pageOf(session));
    const isPatched = (patchSet: string): boolean => Boolean(this.#patchSets.get(patchSet)?.files.size);
    // The plugin would serve the patch to other owners' tabs too, so an agent's own tab is then patched alone.
    const isShared = !isPatched(base) && otherTabsOn(bridge.sessions, origin, caller).length > 0;
    const staysInTab = tab !== undefined && (isPatched(key) || isShared);
    const plugin = hotPatching && !staysInTab && (await server.connectPlugin(credentials.hostToken));
    if (plugin) {
      const runsIn = (other: AppSession): boolean => other.origin === origin;
      return this.#patchSets.get(base) ?? this.#add(base, { server, transport: plugin, runsIn });
    }

    // Only the main frame of a tab can be served other modules than the dev server has.
    if (!tab && session.tabs.length > 0) return this.openOnDisk(session, page, caller);
    if (!tab || !(tab.hotPatching || hotPatching)) throw notOptedIn(session, hotPatching);
    const known = this.#patchSets.get(key);
    if (known) return known;

    const overlays = new Map<string, string>();
    sources.overlays.set(key, overlays);
    tab.cdp.once('closed', () => {
      sources.overlays.delete(key);
      this.#patchSets.get(key)?.files.clear();
      this.#patchSets.delete(key);
      this.emit('changed');
    });
    const transport = server.patchTab({ tab, overlays, code: this.code, project: settings.current.project });
    const runsIn = (other: AppSession): boolean => other.pageId === pageId && other.origin === origin;
    return this.#add(key, { server, transport, runsIn });
  }

  list(): PatchedFileInfo[] {
    return [...this.#patchSets].flatMap(([patchSet, { files, sessions }]) =>
      [...files.values()].map(({ file, onDisk, patches }) => ({
        patchSet,
        file,
        sessionIds: sessions.map(({ id }) => id),
        path: onDisk?.path,
        patches: patches.map(({ key, line, agent, language, unpatched: before, after }) => ({
          key,
          line,
          agent,
          language,
          before,
          after,
        })),
      })),
    );
  }

  /** Saves a file for the person, who may also save one outside the project. Agents use `save_patch`. */
  async save(patchSetId: string, name: string): Promise<{ path: string }> {
    const patchSet = this.#patchSets.get(patchSetId);
    const path = await patchSet?.exclusive(async () => {
      const file = patchSet.files.get(name);
      if (!file) return undefined;
      const write = await planSave(this.code, file);
      // The write starts a hot update, through which the pages should keep their state.
      await patchSet.prepare();
      await writeAll([write], () => patchSet.release(file));
      return write.path;
    });
    if (path) return { path };
    throw new ToolError(
      'NOT_FOUND',
      `${name} is no longer patched.`,
      'It was reverted, or has changed on disk.',
    );
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.code.close();
  }

  #add(key: string, options: Pick<PatchSetOptions, 'server' | 'transport' | 'runsIn'>): PatchSet {
    const onChange = (): void => void this.emit('changed');
    const patchSet = new PatchSet({ context: this.#context, code: this.code, onChange, ...options });
    this.#patchSets.set(key, patchSet);
    return patchSet;
  }

  /** An edit on disk and a restarted server both end patches without telling the host, so it asks. */
  #dropEnded(): void {
    for (const patchSet of this.#patchSets.values()) {
      if (patchSet.exclusive.activeCount === 0) void patchSet.exclusive(() => patchSet.dropEnded());
    }
  }

  /** A page that loads with patches in force says so in its console, as it did when they were made. */
  #remind(session: AppSession): void {
    const patchSet = this.patchSetOf(session);
    void patchSet?.exclusive(async () => {
      await patchSet.dropEnded();
      if (patchSet.files.size === 0) return;
      await patchSet.warn(`This page runs patched code that is not on disk: ${patchSet.labels.join(', ')}.`, [
        session,
      ]);
    });
  }
}

function notOptedIn({ appName, tabs }: AppSession, pageSaysOn: boolean): ToolError {
  if (pageSaysOn) {
    return new ToolError(
      'UNAVAILABLE',
      `${appName} has hot patching on, but its dev server is down, or has no Sightline plugin that knows this host.`,
      'Run Vite with sightline({ hotPatching: true }) and the same SIGHTLINE_HOME, or open the app with open_page.',
    );
  }
  const forTabs =
    tabs.length > 0 ? "start Sightline with --allow-hot-patching, turn on the tab's switch, or " : '';
  return new ToolError(
    'FORBIDDEN',
    `Hot patching is off for ${appName}. To opt in, ${forTabs}set hotPatching: true in the options of Sightline's Vite plugin.`,
    'Only the person can turn it on.',
  );
}
