import type { Observed } from '../../../../client/page/types.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { type Effects, mergeDom, nonEmpty } from '../effects-reply.ts';
import { actingOn, type Action } from '../effects.ts';
import { DocumentGone, type Frame, unlessGone } from '../page/frames.ts';
import { DialogOpen } from '../page/health.ts';
import type { Page } from '../page/page.ts';
import { awaitSession, settle } from '../settle.ts';

/** Watches the steps of one `perform` call. The page treats them as one action. */
export class Sequence {
  readonly #page: Page;
  readonly #call: Call;
  readonly #settlesEach: boolean;

  /** Called when the page has reported all that came before a step, just before the step acts. */
  onStepReady?: () => void;

  constructor(page: Page, call: Call, settlesEach: boolean) {
    this.#page = page;
    this.#call = call;
    this.#settlesEach = settlesEach;
  }

  /** Tells each document of the next step. A document that is new since the last step begins to watch. */
  async beginStep(near?: Action['near'], settles = false): Promise<void> {
    const { id, detail } = this.#call;
    await this.#eachFrame((frame) =>
      frame.call('beginStep', id, detail, settles, frame === near?.frame ? near.ref : undefined),
    );
  }

  /** Stands in for `watchEffects` in a step. Its result goes to the journal, from which tests are exported. */
  watchStep(step: Call, action: Action): Promise<Effects> {
    const page = this.#page;
    page.context.secrets.typed.shareWith(step.id, this.#call.id);
    return actingOn(page, step, async (recorder) => {
      const before = { main: page.frames.main, url: page.url };
      let observed: Observed[] = [];
      let pending: string[] = [];
      try {
        if (!action.resumes) await this.beginStep(action.near, this.#settlesEach);
        this.onStepReady?.();
        await action.act().catch((error: unknown) => {
          if (!(error instanceof DocumentGone && recorder.hasNavigated)) throw error;
        });
        if (this.#settlesEach) ({ pending } = await settle(page, recorder));
        if (page.loading.phase !== 'leaving') {
          observed = await this.#eachFrame((frame) => frame.call('endStep'));
          action.onObserved?.(observed);
        }
        if (this.#settlesEach && page.frames.main !== before.main) await awaitSession(page);
      } catch (error) {
        if (!(error instanceof DialogOpen) && !page.cdp.isClosed) throw error;
        pending = [page.cdp.isClosed ? 'the page closed' : 'dialog'];
      }
      pending.push(...observed.flatMap((frame) => frame.pending ?? []));
      return {
        settled: this.#settlesEach && pending.length === 0,
        dialog: page.health.dialog,
        navigated: page.url === before.url ? undefined : { url: page.url },
        popups: nonEmpty(recorder.shownPopups.map(({ id, url }) => ({ pageId: id, url }))),
        dom: mergeDom(observed),
        requests: nonEmpty(observed.flatMap((frame) => frame.requests ?? [])),
        pending: nonEmpty(pending),
      };
    });
  }

  /** Leaves the page with one ordinary action to settle and finish. A dialog delays this until it is answered. */
  end(): void {
    for (const frame of this.#page.frames.list()) frame.call('endSequence').catch(() => undefined);
  }

  async #eachFrame<Value>(ask: (frame: Frame) => Promise<Value>): Promise<Value[]> {
    const answers = await Promise.all(this.#page.frames.list().map((frame) => ask(frame).catch(unlessGone)));
    return answers.filter((answer) => answer !== undefined);
  }
}
