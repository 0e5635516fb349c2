import { setTimeout as sleep } from 'node:timers/promises';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';
import { untilAborted, withDeadline } from '../../../../base/async/signals.ts';
import { clip } from '../../../../base/text/text.ts';
import { ToolError } from '../../../../base/tool-error.ts';
import type { Call } from '../../../../core/pipeline/call.ts';
import type { AppCall } from '../../driver.ts';
import type { PatchingDependencies } from '../dependencies.ts';
import type { Patches } from '../patches.ts';
import { AppCheck, type CheckResult } from './app-check.ts';
import { AppView, failedFiles, isBehind, isOutdated, type Snapshot } from './app-view.ts';
import { readCodeState } from './code-state.ts';
import { faultsIn, hasBuildFailed } from './errors.ts';
import type { DatedFile } from './page-files.ts';
import { TabHistories } from './tab-histories.ts';

const POLL_MS = 100;
const CHECK_MS = 50_000;
/** An action is never held up for longer than this by the question of whether its page is well. */
const WARNING_MS = 3000;
const MAX_NAMED_IN_WARNING = 3;

/** Compares the code that pages run with the files on disk, for check_app and for each action. */
export class AppChecker {
  readonly #context: PatchingDependencies;
  readonly #patches: Patches;
  readonly #tabs: TabHistories;
  readonly #views = new WeakMap<AppSession, { project: string; view: AppView }>();

  constructor(context: PatchingDependencies, patches: Patches) {
    this.#context = context;
    this.#patches = patches;
    this.#tabs = new TabHistories(context.bridge.sessions);
  }

  /** Waits until the page runs the files as they are on disk, or until it is clear that it will not. */
  async check({ session: first, project, signal }: AppCall, names: string[]): Promise<CheckResult> {
    if (!answersChecks(first))
      throw new ToolError(
        'UNSUPPORTED',
        `The Sightline client in ${first.appName} is too old for check_app.`,
        'Update it.',
      );
    const check = new AppCheck(names, this.#tabs.of(first), this.#context.sources, this.#patches.code);
    const startedAt = Date.now();
    let session: AppSession | undefined = first;
    while (session && Date.now() - startedAt < CHECK_MS) {
      try {
        const view = this.#viewOf(session, project);
        const snapshot = await this.#snapshot(session, view, signal, names);
        const patched = [...(this.#patches.patchSetOf(session)?.files.keys() ?? [])];
        const result = await check.judge({ session, view, patched }, snapshot);
        if (result) return result;
        await sleep(POLL_MS, undefined, { signal });
      } catch (error) {
        signal.throwIfAborted();
        if (!session.gone.aborted) throw error;
        session = await this.#tabs.successorOf(session, signal);
      }
    }
    throw new ToolError(
      session ? 'TIMEOUT' : 'APP_GONE',
      session
        ? `${first.appName} keeps reloading.`
        : `${first.appName} went away during the check and has not come back.`,
      'Check that the dev server is running, and open the app again.',
    );
  }

  /** For a call whose page is reloading, or has reloaded: the session that takes the place of the one it means. */
  async sessionAfterReload(
    sessionId: string | undefined,
    { place, agent, signal }: Call,
  ): Promise<AppSession | undefined> {
    if (place?.gone?.aborted === false) return undefined;
    const ended = this.#tabs.endedSession(place?.sessionId ?? sessionId ?? agent.pageSessionId, agent);
    return ended && this.#tabs.successorOf(ended, signal);
  }

  /** What an action should say if its page is broken or stale. It costs one small request, and never throws. */
  async warningFor(
    session: AppSession,
    { project, signal }: Pick<Call, 'project' | 'signal'>,
  ): Promise<string | undefined> {
    if (!answersChecks(session)) return undefined;
    const warn = async (limited: AbortSignal): Promise<string | undefined> => {
      const view = this.#viewOf(session, project);
      return warningOf(view, await untilAborted(this.#snapshot(session, view, limited), limited));
    };
    return withDeadline(WARNING_MS, signal, warn).catch(() => undefined);
  }

  async #snapshot(
    session: AppSession,
    view: AppView,
    signal: AbortSignal,
    named?: string[],
  ): Promise<Snapshot> {
    const snapshot = await view.snapshot(await readCodeState(session, signal), named);
    const history = this.#tabs.of(session);
    history.root = view.root;
    history.loaded = new Set(snapshot.files.map(({ path }) => path));
    history.hasRendered ||= !snapshot.state.isBlank;
    return snapshot;
  }

  #viewOf(session: AppSession, project: string): AppView {
    const known = this.#views.get(session);
    if (known?.project === project) return known.view;
    const view = new AppView(
      session,
      project,
      this.#context.sources,
      this.#patches.code,
      this.#tabs.of(session).root,
    );
    this.#views.set(session, { project, view });
    return view;
  }
}

function answersChecks({ registration }: AppSession): boolean {
  return registration?.capabilities?.includes('get_code_state') === true;
}

function warningOf(view: AppView, snapshot: Snapshot): string | undefined {
  const { state, files, server } = snapshot;
  const names = (some: DatedFile[]): string => {
    const more = some.length - MAX_NAMED_IN_WARNING;
    const first = some.slice(0, MAX_NAMED_IN_WARNING).map(({ path }) => view.nameOf(path));
    return first.join(', ') + (more > 0 ? ` and ${more} more` : '');
  };
  const failed = failedFiles(snapshot);
  if (failed.length > 0)
    return `The page is broken: ${names(failed)} did not load. check_app gives the error.`;

  if (hasBuildFailed(state)) return 'The page is broken: its last build failed. check_app gives the error.';

  // An error counts only if an edit brought it, or the app is gone. An action reports its own errors itself.
  const isUpdated = state.codeAt > state.documentAt;
  const fault = faultsIn(state).find(({ isEarly }) => isEarly && (isUpdated || state.isBlank));
  if ((server ?? state.bundler) && fault)
    return `The page is broken: ${clip(fault.message.split('\n', 1).join(), 120)}. check_app gives the place.`;

  if (state.missed.length > 0) return 'The page is stale: it missed a hot update. check_app says why.';
  const stale = files.filter((file) => isBehind(file, state) || isOutdated(file, state));
  return stale.length > 0
    ? `The page is stale: it ran older code than the disk has of ${names(stale)}. check_app says why.`
    : undefined;
}
