import type { Observed } from '../../../client/page/types.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { ActionRecorder } from './action-recorder.ts';
import { type Effects, mergeDom, nonEmpty, nothingChanged, withinLimits } from './effects-reply.ts';
import { DocumentGone, type Frame, unlessGone } from './page/frames.ts';
import { DialogOpen } from './page/health.ts';
import type { Page } from './page/page.ts';
import { awaitSession, settle } from './settle.ts';

export interface Action {
  /** The element acted on, around which the page is watched most closely. */
  near?: { frame: Frame; ref: string };
  /**
   * Set when answering a dialog. The page is still watching the interrupted action, and cannot be
   * asked to begin.
   */
  resumes?: boolean;
  act(): Promise<unknown>;
  onObserved?(frames: Observed[]): void;
}

/**
 * Records the page's effects while `run` lasts, and checks any navigation against this call's
 * permissions.
 */
export async function actingOn<Value>(
  page: Page,
  call: Call,
  run: (recorder: ActionRecorder) => Promise<Value>,
): Promise<Value> {
  const recorder = new ActionRecorder(page);
  page.action.actor = call;
  try {
    const value = await run(recorder);
    if (recorder.refusal) throw recorder.refusal;
    return value;
  } catch (error) {
    throw recorder.refusal ?? error;
  } finally {
    if (page.action.actor === call) page.action.actor = undefined;
    page.action.touchedAt = performance.now();
    recorder.stop();
  }
}

/** Runs an action on a page, waits for the work that it starts, and returns its effects. */
export function watchEffects(page: Page, call: Call, action: Action): Promise<Effects> {
  if (page.action.sequence && page.action.isStep(call)) return page.action.sequence.watchStep(call, action);
  return actingOn(page, call, async (recorder) => {
    const { near, resumes = false } = action;
    const before = { main: page.frames.main, url: page.url };
    const eachFrame = <Value>(ask: (frame: Frame) => Promise<Value>) =>
      Promise.all(page.frames.list().map((frame) => ask(frame).catch(unlessGone)));
    const isWatched = !resumes || page.action.isHeldByDialog;
    const { session } = page.link;
    const codeWarning = session && !resumes ? page.context.sources.warningFor?.(session, call) : undefined;
    if (!resumes)
      await eachFrame((frame) =>
        frame.call('begin', call.detail, frame === near?.frame ? near.ref : undefined),
      );
    page.action.isHeldByDialog = false;

    let observed: Observed[] = [];
    let arrival: Effects['dom'];
    let pending: string[];
    let note: string | undefined;
    try {
      await action.act().catch((error: unknown) => {
        if (!(error instanceof DocumentGone && recorder.hasNavigated)) throw error;
      });
      const settled = await settle(page, recorder);
      pending = settled.pending;
      if (page.loading.phase !== 'leaving') {
        observed = (await eachFrame((frame) => finishIn(page, frame, settled.isQuiet))).filter(
          (part) => part !== undefined,
        );
        action.onObserved?.(observed);
      }
      if (page.frames.main !== before.main) {
        note = await awaitSession(page);
        if (call.detail === 'brief' && page.loading.phase !== 'leaving')
          arrival = await page.frames.main?.call('firstLook').catch(unlessGone);
      }
    } catch (error) {
      if (page.cdp.isClosed) return await closedDuringAction(page);
      if (!(error instanceof DialogOpen)) {
        if (!page.health.obstacle())
          void eachFrame((frame) => frame.call('finish', true)).catch(() => undefined);
        throw error;
      }
      page.action.isHeldByDialog = true;
      pending = ['dialog: answer it with handle_dialog'];
    }

    const isNewDocument = page.frames.main !== before.main;
    const all = <Item>(part: (frame: Observed) => Item[] | undefined): Item[] =>
      observed.flatMap((frame) => part(frame) ?? []);
    const requests = [
      ...(isNewDocument ? [] : all((frame) => frame.requests)),
      ...recorder.unseenRequests(isNewDocument),
    ];
    const { pending: downloading, ...browser } = await recorder.browserEffects();
    pending = [...new Set([...pending, ...all((frame) => frame.pending), ...downloading])];
    const server = await recorder.serverErrors(call, requests);
    const title = observed[0]?.navigated?.title ?? page.title;
    page.setTitle(title);
    // What a person at the screen would have noticed comes first.
    const parts = {
      dialog: page.health.dialog,
      navigated:
        isNewDocument || page.url !== before.url
          ? { url: page.url, title, sessionId: isNewDocument ? page.link.session?.id : undefined }
          : undefined,
      popups: nonEmpty(recorder.shownPopups.map(({ id, url }) => ({ pageId: id, url }))),
      ...browser,
      dom: arrival ?? mergeDom(observed),
      requests,
      errors: await recorder.errors(
        all((frame) => frame.errors),
        all((frame) => frame.unrelatedErrors),
      ),
      serverErrors: server.serverErrors,
      components: nonEmpty(all((frame) => frame.components)),
      stores: nonEmpty(all((frame) => frame.stores)),
      libraryChanges: observed.reduce((sum, frame) => sum + (frame.libraryChanges ?? 0), 0) || undefined,
      pending,
      note: [note, server.note].filter(Boolean).join(' ') || undefined,
    };
    const reply = withinLimits(parts, call.detail);
    if (Object.values<unknown>(reply).every((part) => part === undefined)) {
      reply.note = isWatched
        ? (recorder.doubt ?? nothingChanged(all((frame) => frame.aside)))
        : 'No action opened this dialog, so its effects were not watched.';
    }
    const warning = isNewDocument ? undefined : await codeWarning;
    if (warning) reply.note = [reply.note, warning].filter(Boolean).join(' ');
    return { settled: pending.length === 0, ...reply };
  });
}

/** The components and stores of an iframe name its session, which the other tools need in order to find them. */
async function finishIn(page: Page, frame: Frame, isQuiet: boolean): Promise<Observed | undefined> {
  const observed = await frame.call('finish', isQuiet);
  const sessionId = page.frameSessions.sessionOf(frame)?.id;
  if (!observed || sessionId === undefined) return observed;
  const marked = (changes?: unknown[]) => changes?.map((change) => ({ ...(change as object), sessionId }));
  return { ...observed, components: marked(observed.components), stores: marked(observed.stores) };
}

/**
 * A popup may close itself, as a sign-in window does. If any other page closes, the action's
 * outcome is unknown.
 */
async function closedDuringAction({ opener }: Page): Promise<Effects> {
  const isOpenerAlive = await opener?.frames.main?.call('about').catch(() => undefined);
  if (isOpenerAlive) return { settled: true, note: 'The page closed.' };
  throw new ToolError(
    'APP_GONE',
    'The page or its browser closed during the action, which may or may not have taken effect.',
    'Open the page again with open_page, and check before you repeat the action.',
  );
}
