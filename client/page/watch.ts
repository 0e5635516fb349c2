import { nextFrames, pause, realNow } from '../core/scheduling.ts';
import { DomChanges } from './changes/dom-changes.ts';
import { type Hooks, hooks } from './hooks.ts';
import { shorten } from './tree.ts';
import type { Detail, Effects, ErrorEffect, Observed } from './types.ts';
import { isBackground, Work } from './work/work.ts';

const SETTLE_TIMEOUT_MS = 5000;
/** The longest wait for an exit animation. */
const ANIMATION_WAIT_MS = 1000;
const MAX_ERRORS = 20;

const nonEmpty = <Item>(list: Item[] | undefined): Item[] | undefined => (list?.length ? list : undefined);

/** Observes one action, from just before its input until the work that it started is done. */
export class Watch {
  readonly work = new Work('action');
  readonly #url = location.href;
  readonly #detail: Detail;
  readonly #dom: DomChanges;
  readonly #changes: ReturnType<NonNullable<Hooks['watchChanges']>> | undefined;
  readonly #errors: ErrorEffect[] = [];
  readonly #unrelatedErrors: string[] = [];
  readonly #stopErrors = hooks.onError?.((text, component) => {
    const message = shorten(text, 500);
    if (this.#errors.length + this.#unrelatedErrors.length >= MAX_ERRORS) return;
    if (isBackground()) this.#unrelatedErrors.push(message);
    else this.#errors.push({ message, component });
  });

  constructor(detail: Detail, near?: Element) {
    this.#detail = detail;
    this.#changes = hooks.watchChanges?.(detail);
    this.#dom = new DomChanges(near);
    this.work.progress = () => this.#dom.contentChanges + this.work.requests.length;
    this.work.begin();
  }

  /** Resolves to whether the action's work ended in time. */
  settle(timeoutMs: number): Promise<boolean> {
    return settleWork(this.work, this.#dom, timeoutMs);
  }

  stop(): void {
    this.#dom.stop();
    this.work.end();
    this.#changes?.stop();
    this.#stopErrors?.();
  }

  async finish(isQuiet: boolean): Promise<Observed> {
    const left = this.work.pending();
    const pending = isQuiet || left.length > 0 ? left : ['rendering'];
    const changes = await this.#changes?.report();
    this.stop();
    return {
      settled: pending.length === 0,
      pending: nonEmpty(pending),
      ...this.#dom.report(this.#detail, location.href !== this.#url),
      components: nonEmpty(changes?.components),
      stores: nonEmpty(changes?.stores),
      libraryChanges: changes?.libraryChanges,
      requests: nonEmpty(this.work.requests),
      errors: nonEmpty(this.#errors),
      navigated: location.href === this.#url ? undefined : { url: location.href, title: document.title },
      unrelatedErrors: this.#unrelatedErrors,
    };
  }
}

/** Waits for the work, and for the animations and frames that show its result. */
export async function settleWork(work: Work, dom: DomChanges, timeoutMs: number): Promise<boolean> {
  const deadline = realNow() + timeoutMs;
  const awaited = new Set<Animation>();
  let scrollsSeen: number | undefined;
  while (await work.settle(deadline - realNow(), () => dom.glimpse())) {
    const exits = dom.exitAnimations().filter((animation) => !awaited.has(animation));
    if (exits.length > 0) {
      for (const animation of exits) awaited.add(animation);
      await Promise.race([
        Promise.allSettled(exits.map(({ finished }) => finished)),
        pause(ANIMATION_WAIT_MS),
      ]);
    } else if (dom.seemsStill && scrollsSeen !== dom.scrollCount) {
      // The effects of scrolling or of a render loop appear only in the next frames.
      scrollsSeen = dom.scrollCount;
      await nextFrames(3);
    } else return true;
  }
  return false;
}

/** Runs an action, waits for the work that it starts, and returns its effects. */
export async function withEffects(action: () => unknown, detail: Detail = 'full'): Promise<Effects> {
  const watch = new Watch(detail);
  try {
    await action();
  } catch (error) {
    watch.stop();
    throw error;
  }
  const {
    unrelatedErrors,
    aside = [],
    ...effects
  } = await watch.finish(await watch.settle(SETTLE_TIMEOUT_MS));
  const isEmpty = Object.values<unknown>(effects).every((part) => part === undefined || part === true);
  const apart = aside.length > 0 ? `, apart from ${[...new Set(aside)].join(' and ')}` : '';
  return isEmpty ? { ...effects, note: `Nothing changed${apart}.` } : effects;
}
