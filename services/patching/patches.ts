import { EventEmitter } from 'node:events';
import { readFile } from 'node:fs/promises';
import { writeFile } from 'atomically';
import type { AppSession } from '../bridge/app-session.ts';
import type { Pages } from '../browser/pages.ts';
import type { HostContext } from '../host/context.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { overlaysKey, pageOf } from '../sources/sources.ts';
import { WorkerCalls } from '../support/worker-calls.ts';
import { type PageCode, readPageCode } from './page-code.ts';
import { type Carrier, type Code, labelOf, type PatchedFile } from './patch.ts';
import { PluginCarrier } from './plugin-carrier.ts';
import { Site } from './site.ts';
import { TabCarrier } from './tab/tab-carrier.ts';

const CHECK_MS = 2000;

/** A patched file, as the window shows it. */
export interface PatchedFileInfo {
  site: string;
  file: string;
  /** The apps that run it. */
  sessionIds: string[];
  /** Where it would be saved. */
  path?: string;
  patches: { key: string; line: number; agent: string }[];
  language: string;
  before: string;
  after: string;
}

interface Entry {
  site: Site;
  runsIn: (session: AppSession) => boolean;
  isGone?: () => boolean;
}

/** Every patch in force on React, Vue and plain pages. */
export class Patches extends EventEmitter<{ changed: [] }> {
  readonly code: Code = new WorkerCalls('code.worker.js');
  readonly #context: HostContext;
  readonly #pages: Pages;
  readonly #entries = new Map<string, Entry>();
  readonly #timer = setInterval(() => this.#tidy(), CHECK_MS).unref();

  constructor(context: HostContext, pages: Pages) {
    super();
    this.#context = context;
    this.#pages = pages;
    context.bridge.sessions.on('connected', (session) => this.#remind(session));
  }

  /** Where the page's patches are kept, if it has ever had any. Reverting needs no opt-in. */
  siteOf(session: AppSession): Site | undefined {
    const sites = [...this.#entries.values()]
      .filter((entry) => entry.runsIn(session))
      .map(({ site }) => site);
    return sites.find(({ files }) => files.size > 0) ?? sites[0];
  }

  /** Throws unless the page can be patched and has been opted in. */
  async open(session: AppSession, { vite, hotPatching }: PageCode): Promise<Site> {
    if (!vite) {
      throw new ToolError(
        'UNSUPPORTED',
        `patch_code needs a Vite dev server, and ${session.appName} is not served by one.`,
        'Open the app on its dev server, or edit the file.',
      );
    }
    const { origin, pageId = '' } = session;
    const key = overlaysKey(pageOf(session));
    const tab = this.#pages.find(pageId);
    const plugin = new PluginCarrier(vite.base, this.#context.credentials.hostToken);
    if (hotPatching && (await plugin.isOpen()))
      return this.#site(
        vite.base,
        () => plugin,
        (other) => other.origin === origin,
      );
    if (!tab || !(tab.hotPatching || hotPatching)) throw notOptedIn(session, hotPatching);

    const createCarrier = (): Carrier => {
      const { sources, settings } = this.#context;
      const overlays = new Map<string, string>();
      sources.overlays.set(key, overlays);
      return new TabCarrier({
        tab,
        base: vite.base,
        project: settings.current.project,
        code: this.code,
        overlays,
      });
    };
    const runsIn = (other: AppSession): boolean => other.pageId === pageId && other.origin === origin;
    return this.#site(key, createCarrier, runsIn, () => !this.#pages.find(pageId));
  }

  list(): PatchedFileInfo[] {
    const sessions = this.#context.bridge.sessions.list();
    return [...this.#entries].flatMap(([key, entry]) =>
      [...entry.site.files.values()].map(({ file, onDisk, patches, original, text }) => ({
        site: key,
        file,
        sessionIds: sessions.filter((session) => entry.runsIn(session)).map(({ id }) => id),
        path: onDisk?.path,
        patches: patches.map(({ key, line, agent }) => ({ key, line, agent })),
        language: patches[0]?.language ?? 'js',
        before: original,
        after: text,
      })),
    );
  }

  /** Writes a file's patches to disk. Only the person does this: no tool leads here. */
  async save(siteKey: string, name: string): Promise<{ path: string }> {
    const entry = this.#entries.get(siteKey);
    if (!entry) throw noPatch(name);
    return entry.site.inTurn(async () => {
      const file = entry.site.files.get(name);
      if (!file) throw noPatch(name);
      const { path, text } = await this.#textToSave(file);
      // The write sets off a hot update of its own, through which the page's state is carried as well.
      await Promise.allSettled(
        this.#context.bridge.sessions
          .list()
          .filter((session) => entry.runsIn(session))
          .map(async (session) => {
            const { vite } = await readPageCode(this.#context.sources, session);
            await session.request('watch_updates', { viteClient: vite?.client }, { timeoutMs: CHECK_MS });
          }),
      );
      await writeFile(path, text);
      entry.site.forget(file);
      return { path };
    });
  }

  async close(): Promise<void> {
    clearInterval(this.#timer);
    await this.code.close();
  }

  async #textToSave({
    file,
    onDisk,
    original,
    patches,
  }: PatchedFile): Promise<{ path: string; text: string }> {
    const edit = 'Make the change in an editor; the diff shows it.';
    if (!onDisk) throw new ToolError('NOT_FOUND', `${file} was not found on this machine.`, edit);
    const { path, text } = onDisk;
    if ((await readFile(path, 'utf8').catch(() => undefined)) !== text)
      throw new ToolError(
        'CONFLICT',
        `${path} has changed since it was patched, so nothing was saved.`,
        edit,
      );
    if (text.includes('\uFFFD'))
      throw new ToolError('UNSUPPORTED', `${path} is not UTF-8, and saving would damage it.`, edit);
    return { path, text: await this.code.call('transplant', file, { original, onDisk: text }, patches) };
  }

  #site(key: string, createCarrier: () => Carrier, runsIn: Entry['runsIn'], isGone?: () => boolean): Site {
    const known = this.#entries.get(key);
    if (known) return known.site;
    const site = new Site(this.#context, this.code, createCarrier(), () => this.emit('changed'));
    this.#entries.set(key, { site, runsIn, isGone });
    return site;
  }

  /** An edit on disk, a stopped server and a closed tab all end patches without a word to the host. */
  #tidy(): void {
    for (const [key, { site, isGone }] of this.#entries) {
      if (isGone?.()) {
        this.#entries.delete(key);
        this.#context.sources.overlays.delete(key);
        this.emit('changed');
      } else if (site.inTurn.activeCount === 0) void site.inTurn(() => site.dropEnded());
    }
  }

  /** A page that loads with patches in force says so in its console, as it did when they were made. */
  #remind(session: AppSession): void {
    const site = this.siteOf(session);
    if (!site || site.files.size === 0) return;
    this.emit('changed');
    if (site.inTurn.activeCount > 0) return;
    const labels = [...site.files.values()].flatMap((file) =>
      file.patches.map((patch) => labelOf(file, patch)),
    );
    void warn(session, `This page runs patched code that is not on disk: ${labels.join(', ')}.`);
  }
}

/** Never throws: the patch stands whether or not the page takes the warning. */
export async function warn(session: AppSession, message: string): Promise<void> {
  await session.request('warn', { message: `[Sightline] ${message}` }).catch(() => undefined);
}

function noPatch(file: string): ToolError {
  return new ToolError(
    'NOT_FOUND',
    `${file} is no longer patched.`,
    'It was reverted, or has changed on disk.',
  );
}

function notOptedIn({ appName, pageId }: AppSession, pageSaysOn: boolean): ToolError {
  if (pageSaysOn) {
    return new ToolError(
      'UNAVAILABLE',
      `${appName} has hot patching on, but its dev server has no Sightline plugin that knows this host.`,
      'Run Vite with sightline({ hotPatching: true }) and the same SIGHTLINE_HOME, or open the app with open_page.',
    );
  }
  const forTabs = pageId ? ", start Sightline with --allow-hot-patching, or turn on the tab's switch" : '';
  return new ToolError(
    'FORBIDDEN',
    `Hot patching is off for ${appName}. To opt in, set hotPatching: true in the sightline/vite plugin${forTabs}.`,
    'Only the person can turn it on.',
  );
}
