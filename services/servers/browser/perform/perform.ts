import type { Observed } from '../../../../client/page/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import { type Effects, mergeDom, nonEmpty } from '../effects-reply.ts';
import { watchEffects } from '../effects.ts';
import type { LoggedRequest } from '../page/network-log.ts';
import type { Pages } from '../pages.ts';
import { inTurn, type Visit } from '../tools/visit.ts';
import { labelOf, StepRunner } from './step-runner.ts';
import { parseSteps, type Step } from './steps.ts';
import { timelineText } from './timeline-text.ts';
import { Timeline } from './timeline.ts';

type Performed = Result<'browser', 'perform'>;

/** The page's client cuts the addresses of requests, so only their starts are compared. */
const COMPARED_LENGTH = 200;

export function performTool(pages: Pages): Handlers<'browser'>['perform'] {
  return {
    preview: ({ steps }, call) => ({
      kind: 'text',
      subject: 'Perform these steps',
      text: parseSteps(steps, call.place?.pageId)
        .map((step) => labelOf(step))
        .join('\n'),
    }),
    async run(args, call) {
      const steps = parseSteps(args.steps, call.place?.pageId);
      let runner: StepRunner | undefined;
      let lateFailure: ToolError | undefined;
      const performing = inTurn(pages, args, call, async (visit) => {
        const timeline = new Timeline(visit.page);
        runner = new StepRunner(visit, call, timeline, args.settle !== 'end');
        const { performed, failure } = await watchSteps(visit, call, runner, steps, timeline);
        lateFailure = failure;
        return performed;
      });
      // A call whose tab has been taken ends at once, and tells nothing more of the page.
      const performed = await Promise.race([performing, whenAborted(call.signal)]);
      const failure = call.signal.aborted
        ? ToolError.from(call.signal.reason)
        : (runner?.failure ?? lateFailure);
      if (performed && !failure) return performed;
      throw stopped(failure ?? ToolError.from(call.signal.reason), steps, runner?.done ?? 0, performed);
    },
  };
}

async function watchSteps(
  { page }: Visit,
  call: Call,
  runner: StepRunner,
  steps: Step[],
  timeline: Timeline,
): Promise<{ performed: Performed; failure?: ToolError }> {
  const firstDocument = page.frames.main;
  let observed: Observed[] | undefined;
  let effects: Effects = { settled: false };
  let failure: ToolError | undefined;
  try {
    effects = await watchEffects(page, call, {
      act: () => runner.run(steps),
      onObserved: (frames) => (observed = frames),
    });
  } catch (error) {
    failure = ToolError.from(error);
  } finally {
    timeline.stop();
  }
  const isNewDocument = page.frames.main !== firstDocument;
  const events = timeline.list(isNewDocument || !observed ? () => true : causedBy(observed));
  const note = effects.note?.startsWith('Nothing changed') && events.some(({ kind }) => kind !== 'step');
  const performed = {
    ...effects,
    // After a navigation, what the later steps did says more than the first lines of the new page.
    dom: (isNewDocument ? mergeDom(observed ?? []) : undefined) ?? effects.dom,
    downloads: nonEmpty([...runner.downloads, ...(effects.downloads ?? [])]),
    note: note ? 'The page ended as it began. The timeline has what happened in between.' : effects.note,
    timeline: timelineText(events, call.detail),
  };
  return { performed, failure };
}

/** The browser sees every request, and the page knows which of them the steps caused. */
function causedBy(observed: Observed[]): (request: LoggedRequest) => boolean {
  const keyOf = ({ method, url }: { method: string; url: string }): string =>
    `${method} ${url.replace(/#.*/, '').slice(0, COMPARED_LENGTH)}`;
  const caused = new Set(observed.flatMap(({ requests = [] }) => requests.map(keyOf)));
  return ({ summary, isFromWorker }) =>
    isFromWorker || summary.type === 'document' || caused.has(keyOf(summary));
}

function whenAborted(signal: AbortSignal): Promise<undefined> {
  return new Promise((resolve) => signal.addEventListener('abort', () => resolve(undefined), { once: true }));
}

/** The error of the step that failed, with what the steps before it did. */
function stopped(cause: ToolError, steps: Step[], done: number, partialResult?: Performed): ToolError {
  const span = (from: number, to: number, outcome: string): string[] => {
    if (from > to) return [];
    return [from === to ? `Step ${from} was ${outcome}.` : `Steps ${from} to ${to} were ${outcome}.`];
  };
  const failed = steps[done];
  const problem = [
    failed ? `Step ${failed.number} (${failed.tool}) failed: ${cause.message}` : cause.message,
    ...span(1, done, 'done'),
    ...span(done + 2, steps.length, 'not run'),
  ];
  const hint = done > 0 ? `${cause.hint} Do not repeat the steps that were done.` : cause.hint;
  const hasHappened = done > 0 || (partialResult?.timeline.length ?? 0) > 1;
  return Object.assign(new ToolError(cause.code, problem.join(' '), hint), hasHappened && { partialResult });
}
