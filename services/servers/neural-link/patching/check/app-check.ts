import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';
import { listed } from '../../../../apps/sources/listed.ts';
import { fileOf } from '../../../../apps/sources/source-map.ts';
import type { Sources } from '../../../../apps/sources/sources.ts';
import { plural } from '../../../../base/text/text.ts';
import { ToolError } from '../../../../base/tool-error.ts';
import type { AppResult } from '../../driver.ts';
import type { ModuleStatus } from '../dev-servers/dev-server.ts';
import type { Code } from '../patch.ts';
import { type AppView, failedFiles, isBehind, isOutdated, type Snapshot } from './app-view.ts';
import {
  type AppError,
  compileError,
  distinct,
  faultsIn,
  hasBuildFailed,
  reportedErrors,
  runTimeErrors,
} from './errors.ts';
import { dated, type DatedFile } from './page-files.ts';
import type { TabHistory } from './tab-histories.ts';

export type CheckResult = AppResult<'check_app'>;

/** How long after an edit the dev server may take to begin an update, or the app to render again. */
const UPDATE_MS = 10_000;
/** The same for a server that is down, and may only be restarting, and for a page with no dev server. */
const RESTART_MS = 3000;
/** How long an update or a load that is under way is waited for. */
const BUSY_MS = 40_000;
/** The dev server is asked about a file only when the usual time of an update has passed. */
const USUAL_UPDATE_MS = 700;
/** After its last load, a page gets this long to run the code and to ask for more. */
const QUIET_MS = 250;
const LAZY_LOAD_MS = 2000;
const MAX_INSPECTED = 20;
const MAX_UPDATED = 30;

const RELOAD = 'reload_page loads it.';

/** The page that a check looks at. It changes when the page reloads. */
export interface Subject {
  session: AppSession;
  view: AppView;
  /** The files whose served text is a patch, and so differs from the disk's on purpose. */
  patched: string[];
}

/** One call of check_app, which looks at the page again and again until there is nothing more to wait for. */
export class AppCheck {
  readonly #startedAt = Date.now();
  readonly #names: string[];
  readonly #history: TabHistory;
  readonly #loadedBefore: Set<string>;
  readonly #sources: Sources;
  readonly #code: Code;
  #progress = { key: '', at: this.#startedAt };

  constructor(names: string[], history: TabHistory, sources: Sources, code: Code) {
    [this.#names, this.#history, this.#sources, this.#code] = [names, history, sources, code];
    this.#loadedBefore = history.loaded;
  }

  /** Gives the result, or undefined while waiting may still change it. */
  async judge({ session, view, patched }: Subject, snapshot: Snapshot): Promise<CheckResult | undefined> {
    const { state, files, server } = snapshot;
    const named = this.#names.map((name) => view.pathOf(name, existsSync));
    const missing = named.filter((path) => !existsSync(path));
    if (
      missing.length > 0 &&
      missing.length === named.length &&
      !missing.some((path) => this.#loadedBefore.has(path))
    )
      throw new ToolError(
        'NOT_FOUND',
        `${listed(missing)} is not a file.`,
        `A relative path starts from ${view.project}.`,
      );

    const key = `${session.id} ${state.version} ${String(state.isBusy)} ${String(state.isBlank)}`;
    if (key !== this.#progress.key) this.#progress = { key, at: Date.now() };
    const quietMs = Date.now() - this.#progress.at;
    const mayWait = Date.now() - this.#startedAt < BUSY_MS;
    if (mayWait && (state.isBusy || quietMs < QUIET_MS)) return undefined;

    const edited = files.filter((file) => named.includes(file.path) || this.#isNews(file));
    const behind = files.filter((file) => isBehind(file, state));
    const lastEditAt = Math.max(0, ...behind.map(({ changedAt }) => changedAt));
    const waitedMs = Date.now() - Math.max(lastEditAt, this.#progress.at - QUIET_MS);
    if (mayWait && behind.length > 0 && waitedMs < USUAL_UPDATE_MS) return undefined;

    const failed = failedFiles(snapshot);
    const unproven = edited.filter((file) => !this.#isProven(file, snapshot) && !patched.includes(file.name));
    const statuses = await this.#inspect(snapshot, new Set([...failed, ...behind, ...unproven]), unproven);
    const having = (is: ModuleStatus['is']): DatedFile[] =>
      [...statuses].flatMap(([file, status]) => (status.is === is ? file : []));
    const compileErrors = [...statuses].flatMap(([file, status]) =>
      status.is === 'broken' ? compileError(view, file, status, state) : [],
    );
    const isDown = having('unreachable').length > 0;
    const unnoticed = having('outdated');
    const unmapped = named.filter((path) => !files.some((file) => file.path === path));
    const unseen = await dated(unmapped.map((path) => ({ path, name: path, loads: [], kind: 'bundled' })));
    // A bundler's source maps leave out server code and most styles, so its next update is all that tells of them.
    const rebuilt = unseen.filter(({ changedAt }) => state.bundler && changedAt <= state.codeAt);
    const awaited = state.bundler ? unseen.filter((file) => !rebuilt.includes(file)) : [];
    const unloaded = unmapped.filter(
      (path) => !missing.includes(path) && !rebuilt.some((file) => file.path === path),
    );
    const lastChangeAt = Math.max(
      0,
      ...[...behind, ...unnoticed, ...awaited].map(({ changedAt }) => changedAt),
    );
    // A failed build says nothing about an edit that came after it.
    const isBuilt = lastChangeAt <= (state.bundler?.builtAt ?? 0) || Date.now() - lastChangeAt > UPDATE_MS;
    if (state.bundler && (isBuilt || !mayWait)) compileErrors.push(...reportedErrors(view, state));
    const isBlank = state.isBlank && this.#history.hasRendered && edited.length > 0;

    if (mayWait && compileErrors.length === 0) {
      const patienceMs = (server ?? state.bundler) && !isDown ? UPDATE_MS : RESTART_MS;
      if (Date.now() - lastChangeAt < patienceMs) return undefined;
      if (faultsIn(state).length === 0) {
        // After a reload, the app renders and loads its routes some time after the document has loaded.
        const isExpected = isBlank || unloaded.some((path) => this.#loadedBefore.has(path));
        if (quietMs < (isExpected ? UPDATE_MS : unloaded.length > 0 && server ? LAZY_LOAD_MS : 0))
          return undefined;
      }
    }

    // The errors of code that has since been edited say nothing about the code on disk.
    const isOldCode = behind.length > 0 && isDown;
    const errors: AppError[] =
      compileErrors.length > 0 || isOldCode
        ? compileErrors
        : await runTimeErrors(this.#sources, session, view, snapshot);
    if (errors.length === 0 && isBlank && behind.length === 0)
      errors.push({ message: 'The app shows nothing, and has logged no error.' });

    const outdated = files.filter((file) => isOutdated(file, state));
    const broken = having('broken');
    const refetchable = failed.filter((file) => !broken.includes(file) && !behind.includes(file));
    const isExplained = (file: DatedFile): boolean =>
      broken.includes(file) || unnoticed.includes(file) || hasBuildFailed(state);
    const waiting = behind.filter((file) => !isExplained(file));
    const names = (some: DatedFile[]): string => listed(some.map(({ path }) => view.nameOf(path)));
    const reasons = [
      state.isBusy && `The page was still loading or updating after ${BUSY_MS / 1000} s.`,
      unnoticed.length > 0 &&
        `The dev server has not noticed the change to ${names(unnoticed)}. Restart it, and check that it watches files.`,
      waiting.length > 0 &&
        `The page runs older code of ${names(waiting)}. ${whyBehind(snapshot, waiting, isDown)}`,
      refetchable.length > 0 && `${names(refetchable)} failed to load earlier. ${RELOAD}`,
      state.missed.length > 0 &&
        `${listed(state.missed.map(fileOf))} missed an update while the code was broken. ${RELOAD}`,
      outdated.length > 0 &&
        `The app still uses the old code of the store in ${names(outdated)}, which takes no hot updates. ${RELOAD}`,
      unloaded.length > 0 &&
        errors.length === 0 &&
        whyUnloaded(snapshot, listed(unloaded.map((path) => view.nameOf(path)))),
      files.length === 0 && unloaded.length === 0 && whyUnloaded(snapshot, `the code of ${view.project}`),
    ].filter((reason) => reason !== false);

    const notRunning = new Set([...behind, ...failed, ...broken, ...unnoticed, ...outdated]);
    const isHeldUp = state.errors.some(({ module }) => module) || hasBuildFailed(state);
    const updated = isHeldUp ? [] : edited.filter((file) => !notRunning.has(file));
    const reloaded = edited.some((file) => this.#isNews(file) && file.changedAt <= state.documentAt);
    for (const { path, changedAt } of updated) this.#history.reported.set(path, changedAt);

    const shown = distinct(errors);
    const status = errors.length > 0 ? 'broken' : reasons.length > 0 ? 'stale' : 'ok';
    const notes = [
      ...reasons,
      shown.more > 0 && `get_console_logs has ${plural(shown.more, 'more error')}.`,
      updated.length > MAX_UPDATED && `${updated.length - MAX_UPDATED} more files were updated.`,
      status === 'ok' &&
        rebuilt.length > 0 &&
        `The page has been updated since ${names(rebuilt)} changed. Its source maps do not say whether it uses that code.`,
      status === 'ok' &&
        edited.length + rebuilt.length === 0 &&
        'No file that the page has loaded has changed since the last check.',
      status === 'ok' &&
        state.isDisconnected &&
        'The page has lost its connection to the dev server, so it will get no updates.',
    ];
    return {
      status,
      updated: updated.slice(0, MAX_UPDATED).map(({ path }) => view.nameOf(path)),
      reloaded,
      errors: shown.errors,
      sessionId: reloaded ? session.id : undefined,
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  }

  /** Whether a file has changed while the app was open, and no check has reported that change as running. */
  #isNews({ path, changedAt }: DatedFile): boolean {
    return changedAt >= this.#history.openedAt && this.#history.reported.get(path) !== changedAt;
  }

  /** A module's URL can prove that the server saw the change. Without that, the server may serve old text from its cache. */
  #isProven({ kind, loads, changedAt }: DatedFile, { server }: Snapshot): boolean {
    return kind !== 'module' || loads.some(({ url }) => (server?.changeTimeOf(url) ?? 0) >= changedAt);
  }

  async #inspect(
    { server }: Snapshot,
    files: Set<DatedFile>,
    compared: DatedFile[],
  ): Promise<Map<DatedFile, ModuleStatus>> {
    const statuses = new Map<DatedFile, ModuleStatus>();
    for (const file of [...files].filter(({ kind }) => kind !== 'document').slice(0, MAX_INSPECTED)) {
      // The first load is the file's main module.
      const load = file.loads.find(({ failed }) => failed) ?? file.loads[0];
      const text = compared.includes(file)
        ? await readFile(file.path, 'utf8').catch(() => undefined)
        : undefined;
      if (server && load) statuses.set(file, await server.inspect(load.url, text, this.#code));
    }
    return statuses;
  }
}

function whyBehind({ server, state }: Snapshot, files: DatedFile[], isDown: boolean): string {
  if (!server && !state.bundler) {
    return files.some(({ differs }) => differs)
      ? 'It is a build that was made before the edit. Build it again and reload, or open the app on its dev server.'
      : `No hot update has come. ${RELOAD}`;
  }
  if (isDown) return 'The dev server does not answer. Start it, and call check_app again.';
  return `${state.isDisconnected ? 'It has lost its connection to the dev server' : 'No hot update has come'}. ${RELOAD}`;
}

function whyUnloaded({ server, state, files }: Snapshot, what: string): string {
  if (state.bundler)
    return `The page has had no update for ${what}. Either it does not use that code, or the edit compiles to the same code.`;
  if (server)
    return `The page has not loaded ${what}. Go to the part of the app that uses it. Code for the server, for tests or for types only never runs in the page.`;
  const cause =
    files.length > 0
      ? 'is not in the source maps of its build'
      : 'cannot be found in its scripts, which may be a build without source maps';
  return `Whether the page runs the newest code is unknown: ${what} ${cause}. Build it again and reload, or open the app on its dev server.`;
}
