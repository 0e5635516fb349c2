import { randomUUID } from 'node:crypto';
import { fitItems } from '../../../base/text/token-budget.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import type { Effects } from '../effects-reply.ts';
import { type Frame, unlessGone } from '../page/frames.ts';
import { callTracer, type DebugSession } from './debug-session.ts';
import { matchingFiles } from './file-match.ts';
import type { PageScript } from './scripts.ts';
import type { Placement } from './worker/probe-plan.ts';

const LIMITS = {
  brief: { maxHits: 12, maxTokens: 100 },
  full: { maxHits: 200, maxTokens: undefined },
};
/** Each hit costs about half a millisecond, so the breakpoint is removed after this many. */
const MAX_COUNT = 2000;
const MAX_REPLY_TOKENS = 350;
const FORMULA_TIMEOUT_MS = 1000;
const NOT_LOADED =
  "None of the page's own scripts was made from this file. Check the path, and that the page loads the file with a source map.";

export type ProbeArgument = NonNullable<Args<'browser', 'click'>['probes']>[number];
type ProbeResult = NonNullable<Effects['probes']>[number];

interface Hit {
  values: Map<number, unknown>;
  /** The id of the breakpoint's plan, under which the page keeps the hit's operands. */
  planId: string;
  frame?: Frame;
}

interface Breakpoint {
  session: DebugSession;
  placement: Placement;
  breakpointId?: string;
}

/** One line of the app's source, with a breakpoint in each script that holds it. */
export class Probe {
  readonly #argument: ProbeArgument;
  readonly #detail: keyof typeof LIMITS;
  /** By the id of each one's plan. */
  readonly #breakpoints = new Map<string, Breakpoint>();
  readonly #placed = new Set<string>();
  readonly #hits: Hit[] = [];
  #file?: string;
  #latest?: Placement;
  #ambiguity?: string;
  #wasCutShort = false;

  constructor(argument: ProbeArgument, detail: keyof typeof LIMITS) {
    this.#argument = argument;
    this.#detail = detail;
  }

  get isLoaded(): boolean {
    return this.#file !== undefined;
  }

  follow(session: DebugSession): void {
    session.on('event', (event, frame) => {
      if (event.type !== 'hit' && event.type !== 'enough') return;
      const breakpointId = this.#breakpoints.get(event.id)?.breakpointId;
      if (!breakpointId) return;
      if (event.type === 'enough') {
        this.#wasCutShort = true;
        session.removeBreakpoint(breakpointId);
      } else if (this.#hits.length < LIMITS[this.#detail].maxHits) {
        this.#hits.push({ values: new Map(event.values), planId: event.id, frame });
      }
    });
  }

  /** Sets a breakpoint in each of these scripts that was made from the probe's file. */
  async place(session: DebugSession, candidates: PageScript[]): Promise<void> {
    const { scripts } = session;
    const { line, values = [] } = this.#argument;
    const matches = await matchingFiles(scripts, candidates, this.#file ?? this.#argument.file);
    const [match, ...others] = matches;
    if (!match) return;
    const [file, holders] = match;
    if (others.length > 0) {
      this.#ambiguity = `Several files match: ${[...matches.keys()].slice(0, 5).join(', ')}. Give the whole path.`;
      return;
    }
    this.#file = file;
    const fresh = holders.filter(({ key }) => !this.#placed.has(key) && this.#placed.add(key));
    const request = { file, line, values, maxCount: MAX_COUNT, ...LIMITS[this.#detail] };
    const ids = fresh.map(() => randomUUID());
    const placements = await scripts.worker.call(
      'placeProbe',
      fresh.map(({ key }) => key),
      ids,
      request,
    );
    for (const [index, placement] of placements.entries()) {
      const [script, id] = [fresh[index], ids[index]];
      if (!placement || !script || !id) continue;
      if (placement.breakpoint || !this.#latest?.breakpoint) this.#latest = placement;
      if (!placement.breakpoint) continue;
      // A breakpoint that goes by the script's hash is set again when a reload brings the same script.
      const breakpointId = await session.setBreakpoint('Debugger.setBreakpointByUrl', {
        scriptHash: script.hash,
        ...placement.breakpoint,
      });
      this.#breakpoints.set(id, { session, placement, breakpointId });
      if (!breakpointId)
        this.#latest = {
          ...placement,
          breakpoint: undefined,
          problems: ['Another probe is on the same statement. Give both values in one probe.'],
        };
    }
  }

  async report(frames: Frame[]): Promise<ProbeResult> {
    const { line, values = [] } = this.#argument;
    const head = { file: this.#file ?? this.#argument.file, line, code: this.#latest?.code };
    if (!this.#latest?.breakpoint) {
      const problem = this.#latest?.problems.join(' ') ?? this.#ambiguity ?? NOT_LOADED;
      return { ...head, hits: [], problem };
    }
    const problems = new Set(this.#latest.problems);
    let count = 0;
    for (const [id, { session, placement }] of this.#breakpoints) {
      for (const frame of session.frames) {
        await this.#compute(frame, id, placement, problems);
        count += (await callTracer(frame, 'takeCounts', [id]))?.[0] ?? 0;
      }
    }
    const gone = this.#hits.filter(({ frame }) => !frames.some((current) => current === frame)).length;
    count += gone;
    const hits = fitItems(
      this.#hits.map((hit) =>
        Object.fromEntries(
          values.flatMap((text, place) => (hit.values.has(place) ? [[text, hit.values.get(place)]] : [])),
        ),
      ),
      this.#detail === 'full' ? Infinity : MAX_REPLY_TOKENS,
      0,
    );
    const notes = [
      count === 0 && 'The line was not reached.',
      count > 0 && this.#latest.note,
      (this.#wasCutShort || gone >= LIMITS[this.#detail].maxHits) &&
        'It was hit at least this often; counting stopped early.',
      gone > 0 &&
        this.#latest.formulas.length > 0 &&
        'The page navigated, so computed values from before that are unknown.',
      hits.length < count && `The first ${hits.length} hits are shown.`,
    ];
    return {
      ...head,
      count,
      hits,
      problem: [...problems].join(' ') || undefined,
      note: notes.filter(Boolean).join(' ') || undefined,
    };
  }

  /** V8 itself ends a formula that would have a side effect, so it cannot reach past the copies that it gets. */
  async #compute(
    frame: Frame,
    planId: string,
    { formulas }: Placement,
    problems: Set<string>,
  ): Promise<void> {
    const hits = this.#hits.filter((hit) => hit.frame === frame && hit.planId === planId);
    for (const [place, expression] of hits.length > 0 ? formulas : []) {
      const { cdp, contextId } = frame;
      const request = {
        expression,
        contextId,
        throwOnSideEffect: true,
        timeout: FORMULA_TIMEOUT_MS,
        silent: true,
      };
      const answer = await cdp.send('Runtime.evaluate', request).catch(() => undefined);
      const { objectId } = answer?.result ?? {};
      if (!objectId || answer?.exceptionDetails) {
        const cause = answer ? 'it may have a side effect' : 'it took too long';
        problems.add(`${JSON.stringify(this.#argument.values?.[place])} was not read: ${cause}.`);
        continue;
      }
      const functionDeclaration = `function () { return __sightlineTracer.showOutcomes(this, ${LIMITS[this.#detail].maxTokens}); }`;
      const showing = cdp.send('Runtime.callFunctionOn', {
        objectId,
        functionDeclaration,
        returnByValue: true,
      });
      cdp.post('Runtime.releaseObject', { objectId });
      const outcomes = (await frame.unwrap(showing).catch(unlessGone))?.value as unknown[] | undefined;
      hits.forEach((hit, index) => hit.values.set(place, outcomes?.[index]));
    }
  }
}
