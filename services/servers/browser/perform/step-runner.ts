import { setTimeout as sleep } from 'node:timers/promises';
import type { Target } from '../../../../client/page/types.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import { typesCharacter } from '../../../core/secrets/typed-text.ts';
import type { Effects } from '../effects-reply.ts';
import type { Visit } from '../tools/visit.ts';
import { Sequence } from './sequence.ts';
import type { Step } from './steps.ts';
import type { Timeline } from './timeline.ts';

/** How long a step that follows without a wait gives its target to appear. */
const APPEAR_MS = 2000;
const POLL_MS = 10;
/** These steps may wait for their target to come within reach, so they are dated from when the pointer gets there. */
const POINTER_STEPS = ['click', 'hover', 'drag'];
/** These steps may not call `watchEffects`. */
const UNWATCHED_STEPS = ['pause', 'wait_for', 'navigate_page', 'manage_clock'];

/** Runs the steps of one `perform` call in order, each as a call of its own tool. */
export class StepRunner {
  readonly #visit: Visit;
  readonly #call: Call;
  readonly #timeline: Timeline;
  readonly #settlesEach: boolean;
  /** A step that navigates reports its own downloads, so the report of the whole would miss them. */
  readonly downloads: NonNullable<Effects['downloads']> = [];
  done = 0;
  failure?: ToolError;

  constructor(visit: Visit, call: Call, timeline: Timeline, settlesEach: boolean) {
    this.#visit = visit;
    this.#call = call;
    this.#timeline = timeline;
    this.#settlesEach = settlesEach;
  }

  /** Stops at the first step that fails, and keeps its error in `failure`. */
  async run(steps: Step[]): Promise<void> {
    const { page } = this.#visit;
    const sequence = new Sequence(page, this.#call, this.#settlesEach);
    page.action.sequence = sequence;
    try {
      for (const step of steps) {
        this.#call.signal.throwIfAborted();
        this.#call.progress({ progress: this.done, total: steps.length });
        await this.#prepare(step, sequence);
        await this.#runStep(step, sequence);
        this.done++;
      }
    } catch (error) {
      this.failure = ToolError.from(error);
    } finally {
      page.action.sequence = undefined;
      sequence.end();
    }
  }

  async #prepare({ tool, number, args }: Step, sequence: Sequence): Promise<void> {
    const { page, input } = this.#visit;
    if (page.health.obstacle() || input.isLeaving) return;
    // A dialog that opens meanwhile is for the step itself to report.
    if (UNWATCHED_STEPS.includes(tool)) await sequence.beginStep().catch(() => undefined);
    else if (!this.#settlesEach && number > 1 && args.target) await this.#awaitTarget(args.target);
  }

  /** A render or a lazy import may stand between one step and the target of the next. */
  async #awaitTarget(target: Target): Promise<void> {
    const giveUpAt = performance.now() + APPEAR_MS;
    const isMissing = (): Promise<boolean> =>
      this.#visit.targets.findAll(target, 1).then(
        ({ total }) => total === 0,
        () => false,
      );
    while (performance.now() < giveUpAt && (await isMissing())) await sleep(POLL_MS);
  }

  async #runStep(step: Step, sequence: Sequence): Promise<void> {
    const { page } = this.#visit;
    const { tool, args } = step;
    const event = this.#timeline.add('step', labelOf(step));
    const postpone = (): void => this.#timeline.postpone(event);
    sequence.onStepReady = postpone;
    if (POINTER_STEPS.includes(tool)) page.once('pointed', postpone);
    try {
      if (tool === 'pause') {
        await sleep(Number(args.ms), undefined, { signal: this.#call.signal });
        return;
      }
      const result = (await this.#call.invoke(tool, args)) as Partial<Effects> & { waitedMs?: number };
      event.text = labelOf(step, result);
      this.downloads.push(...(result.downloads ?? []));
    } catch (error) {
      event.text += ' failed';
      throw error;
    } finally {
      page.off('pointed', postpone);
      // Between steps, perform itself answers for where the page goes.
      page.action.actor ??= this.#call;
    }
  }
}

/** The step and its target, without any text that it types. */
export function labelOf(
  { number, tool, args }: Step,
  { target, note, waitedMs }: Partial<Effects> & { waitedMs?: number } = {},
): string {
  const { key, url, action, ms, gone } = args as Partial<Record<string, string>>;
  const named = (target?.name ? target : (args.target ?? {})) as Target;
  const name = named.name ?? named.text;
  const words = [
    `step ${number}: ${tool}`,
    key && !typesCharacter(key) && key,
    url && clip(url, 100),
    action,
    ms && `${ms} ms`,
    named.role,
    name ? JSON.stringify(clip(name, 60)) : clip(named.css ?? named.ref ?? named.componentId ?? '', 60),
    gone && 'to go',
    waitedMs !== undefined && `took ${waitedMs} ms`,
    note && `(${note})`,
  ];
  return words.filter(Boolean).join(' ');
}
