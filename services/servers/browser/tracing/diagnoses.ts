import { WorkerCalls } from '../../../base/async/worker-calls.ts';
import { messageOf } from '../../../base/errors.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Page } from '../page/page.ts';
import { Diagnosis, type Findings, type Questions } from './diagnosis.ts';
import type { TracingWorker } from './scripts.ts';

/** How long it may take to read the scripts and source maps of a large app for the first time. */
const MAPPING_MS = 15_000;

/** Runs actions with the `trace` and `probes` that they ask for. Without those, it does nothing at all. */
export class Diagnoses {
  readonly #worker: TracingWorker = new WorkerCalls('tracing.worker.js');
  readonly #running = new WeakSet<Page>();
  /** Those whose action opened a dialog. The answer to the dialog carries them on. */
  readonly #held = new WeakMap<Page, { diagnosis: Diagnosis; questions: Questions }>();

  async during<Result extends object>(
    page: Page,
    questions: Questions,
    call: Call,
    run: () => Promise<Result>,
    { expectsLoad = false } = {},
  ): Promise<Result & Findings> {
    if (!questions.trace && !questions.probes?.length) return run();
    if (this.#running.has(page)) {
      const hint = 'Wait for that call. In perform, give "trace" and "probes" once, beside "steps".';
      throw new ToolError('CONFLICT', 'Another call is tracing or probing this page.', hint);
    }
    this.#running.add(page);
    const diagnosis = new Diagnosis(page, this.#worker, questions, call.detail);
    return this.#conclude(page, diagnosis, questions, async () => {
      await page.health.bound(diagnosis.start(expectsLoad), MAPPING_MS);
      return run();
    });
  }

  /** A dialog blocks the debugger too, so its answer cannot start a diagnosis, but it finishes one that is held. */
  async afterDialog<Result extends object>(
    page: Page,
    questions: Questions,
    run: () => Promise<Result>,
  ): Promise<Result & Findings> {
    const held = this.#held.get(page);
    this.#held.delete(page);
    if (held) return this.#conclude(page, held.diagnosis, held.questions, run);
    const cause =
      'An open dialog blocks the debugger. Pass "trace" or "probes" to the action that opens the dialog.';
    return { ...(await run()), ...unanswered(questions, cause) };
  }

  close(): Promise<void> {
    return this.#worker.close();
  }

  async #conclude<Result extends object>(
    page: Page,
    diagnosis: Diagnosis,
    questions: Questions,
    run: () => Promise<Result>,
  ): Promise<Result & Findings> {
    try {
      const result = await run();
      if (page.health.dialog) {
        this.#hold(page, diagnosis, questions);
        return {
          ...result,
          ...unanswered(questions, 'A dialog holds the page. The reply of handle_dialog will have this.'),
        };
      }
      // The action itself has been done, so a failure here must not look like a failure of the action.
      const findings = await page.health
        .bound(diagnosis.report(), MAPPING_MS)
        .catch((error: unknown) => unanswered(questions, `This could not be read. ${messageOf(error)}`));
      return { ...result, ...findings };
    } finally {
      if (!this.#held.has(page)) this.#stop(page, diagnosis);
    }
  }

  #hold(page: Page, diagnosis: Diagnosis, questions: Questions): void {
    const held = { diagnosis, questions };
    this.#held.set(page, held);
    // The person or a navigation may close the dialog instead.
    page.cdp.once('Page.javascriptDialogClosed', () => {
      if (this.#held.get(page) !== held) return;
      this.#held.delete(page);
      this.#stop(page, diagnosis);
    });
  }

  #stop(page: Page, diagnosis: Diagnosis): void {
    diagnosis.stop();
    this.#running.delete(page);
  }
}

function unanswered({ trace, probes }: Questions, cause: string): Findings {
  return {
    probes: probes?.map(({ file, line }) => ({ file, line, hits: [], problem: cause })),
    trace: trace ? { note: cause } : undefined,
  };
}
