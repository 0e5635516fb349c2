import { send } from './browser-ui/notices.ts';
import { DomChanges } from './changes/dom-changes.ts';
import { describeInWords } from './changes/in-words.ts';
import { ScreenLog } from './changes/screen-log.ts';
import type { Detail, Observed } from './types.ts';
import { settleWork, Watch } from './watch.ts';

/**
 * The steps of one `perform` call in this document. They count as one action, so the late answer to an early
 * step is still waited for and reported.
 */
export class Sequence extends Watch {
  readonly callId: string;
  readonly #screen = new ScreenLog((change) => send({ screen: describeInWords(change) }));
  #step?: { dom: DomChanges; url: string; requestsBefore: number };

  constructor(callId: string, detail: Detail, near?: Element) {
    super(detail, near);
    this.callId = callId;
  }

  /** With `settles`, the step gets a report of its own. */
  beginStep(near: Element | undefined, settles: boolean): void {
    this.#dropStep();
    this.#screen.beginStep(near);
    if (!settles) return;
    // The step before has had its wait, and a request that hangs must not hold up each later step.
    this.work.stopWaiting();
    const requestsBefore = this.work.requests.length;
    this.#step = { dom: new DomChanges(near), url: location.href, requestsBefore };
  }

  override settle(timeoutMs: number): Promise<boolean> {
    return this.#step ? settleWork(this.work, this.#step.dom, timeoutMs) : super.settle(timeoutMs);
  }

  endStep(): Pick<Observed, 'dom' | 'requests' | 'pending'> {
    const step = this.#step;
    if (!step) return {};
    this.#dropStep();
    this.#screen.flush();
    this.work.stopWaiting();
    return {
      dom: step.dom.report('full', location.href !== step.url).dom,
      requests: this.work.requests.slice(step.requestsBefore),
      pending: this.work.pending(),
    };
  }

  override stop(): void {
    this.#dropStep();
    this.#screen.stop();
    super.stop();
  }

  #dropStep(): void {
    this.#step?.dom.stop();
    this.#step = undefined;
  }
}
