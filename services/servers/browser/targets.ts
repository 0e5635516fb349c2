import type { Detail, Locator, Match, Matches, Point, Target } from '../../../client/page/types.ts';
import { clip, plural } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { type Frame, unlessGone } from './page/frames.ts';
import type { Page } from './page/page.ts';
import { prefixOf, type RefPrefixes } from './ref-prefixes.ts';

const LISTED = 10;

export interface Found {
  frame: Frame;
  ref: string;
  /** Whether it was the only match for a role and a whole name. */
  isUnique: boolean;
}

/** Turns targets into elements, across a page's frames. */
export class Targets {
  readonly #page: Page;
  readonly #refs: RefPrefixes;

  constructor(page: Page, refs: RefPrefixes) {
    this.#page = page;
    this.#refs = refs;
  }

  frameOf(ref: string): Frame {
    const frame = this.#page.frames.list().find(({ prefix }) => prefix === prefixOf(ref));
    if (frame) return frame;
    const pageId = this.#refs.pageIdOf(ref);
    const hint = 'Get a new one from find_elements or take_snapshot.';
    if (pageId === undefined) throw new ToolError('NOT_FOUND', `There is no ref ${clip(ref, 40)}.`, hint);
    if (pageId !== this.#page.id) {
      throw new ToolError(
        'NOT_FOUND',
        `The ref ${ref} is from the page ${pageId}, not ${this.#page.id}.`,
        `Pass that pageId. ${hint}`,
      );
    }
    throw new ToolError(
      'NOT_FOUND',
      `The ref ${ref} is stale: its page or frame has navigated or reloaded since.`,
      hint,
    );
  }

  async findAll({ nth, ...target }: Target, limit: number, detail?: Detail): Promise<Matches> {
    if (!Object.values(target).some((field) => field.trim())) {
      throw new ToolError(
        'INVALID_ARGUMENT',
        'The target is empty.',
        'Give any of ref, role, name, text, css and componentId.',
      );
    }
    if (nth !== undefined && nth < 0)
      throw new ToolError('INVALID_ARGUMENT', '"nth" is negative.', 'It counts from 0.');
    const wanted = nth === undefined ? limit : nth + 1;
    const answers = await Promise.all(
      this.#framesFor(target).map((frame, index) => {
        const asking = frame.call('find', target, wanted, detail);
        return index === 0 ? asking : asking.catch(unlessGone);
      }),
    );
    const all = answers.filter((answer) => answer !== undefined);
    const exact = all.filter((answer) => answer.exact && answer.total > 0);
    const best = exact.length > 0 ? exact : all;
    const elements = best.flatMap((answer) => answer.elements).slice(nth ?? 0, wanted);
    return {
      total: nth === undefined ? best.reduce((sum, { total }) => sum + total, 0) : elements.length,
      elements,
      exact: exact.length > 0,
      hidden: all.reduce((sum, { hidden }) => sum + hidden, 0),
    };
  }

  async findOne(target: Target): Promise<Found> {
    const { ref, ...others } = target;
    // The ref is not checked here, which saves a round trip: the next call to the page fails if it
    // is stale.
    if (ref && Object.keys(others).length === 0) return { frame: this.frameOf(ref), ref, isUnique: false };
    const { total, elements, exact, hidden } = await this.findAll(target, LISTED);
    const [first] = elements;
    if (!first) throw await this.#notFound(target, hidden);
    // A component with several top-level elements is still one thing.
    const isComponent = Object.keys(target).join() === 'componentId';
    if (total > 1 && !isComponent) {
      const more = total > LISTED ? `, and ${total - LISTED} more` : '';
      const problem = `${total} elements match: ${elements.map(describe).join(', ')}${more}.`;
      throw new ToolError(
        'AMBIGUOUS',
        problem,
        'Use one of these refs, or add fields or "nth" to the target.',
      );
    }
    const isUnique = exact && Object.keys(target).sort().join() === 'name,role';
    return { frame: this.frameOf(first.ref), ref: first.ref, isUnique };
  }

  async locate({ frame, ref, isUnique }: Found): Promise<Locator> {
    const locator = await frame.call('locate', ref, isUnique);
    const owners = (await this.#page.frames.ownersOf(frame)).reverse();
    const frames = await Promise.all(owners.map((owner) => owner.frame.call('selectorOf', owner.ref)));
    return frames.length > 0 ? { ...locator, frames } : locator;
  }

  /** Converts a point from a frame's viewport to the page's. */
  async toViewport(frame: Frame, inner: Point, mustHit: boolean): Promise<Point> {
    const owners = await this.#page.frames.ownersOf(frame);
    let point = inner;
    for (const owner of owners) point = await owner.frame.call('throughFrame', owner.ref, point, mustHit);
    if (mustHit) await owners.at(-1)?.frame.call('drawn');
    return point;
  }

  #framesFor({ ref, componentId }: Target): Frame[] {
    if (ref) return [this.frameOf(ref)];
    const main = this.#page.frames.requireMain();
    // Only the id of a component in an iframe has a suffix.
    return componentId && !/^c\d+-/.test(componentId) ? [main] : this.#page.frames.list();
  }

  async #notFound(target: Target, hidden: number): Promise<ToolError> {
    const unseen = hidden > 0 ? ` ${plural(hidden, 'hidden element')} would.` : '';
    const problem = `No visible element matches ${clip(JSON.stringify(target), 300)}.${unseen}`;
    const { role, name, text } = target;
    const [wording] = [name, text].filter((field) => field?.trim());
    const section =
      hidden > 0 && wording && (await this.#page.frames.requireMain().call('closedSectionWith', wording));
    if (section) return new ToolError('NOT_FOUND', problem, section);
    const looser = role ? await this.findAll({ role }, LISTED) : undefined;
    const near = looser?.total ? looser : wording ? await this.findAll({ text: wording }, LISTED) : undefined;
    const hint = near?.total
      ? `The page has ${near.elements.map(describe).join(', ')}.`
      : 'take_snapshot shows what is there.';
    return new ToolError('NOT_FOUND', problem, hint);
  }
}

function describe({ role, name, text, ref }: Match): string {
  return `${role} ${JSON.stringify(clip(name || (text ?? ''), 60))} [ref=${ref}]`;
}
