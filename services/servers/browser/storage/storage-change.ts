import type { Entry } from '../../../../client/storage/types.ts';
import type { Change, Side, ValueChange } from '../../../apps/undo/change.ts';
import { clip, plural } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Page } from '../page/page.ts';
import { type Area, AreaInPage, type AreaName, type StorageArgs } from './area.ts';
import { Cookies } from './cookies.ts';
import { shownValue } from './masking.ts';

const AREAS: AreaName[] = ['cookies', 'local', 'session', 'indexedDB'];
/** A preview and the history show this many entries of each area, and count the rest. */
const MAX_SHOWN = 20;

/** One slot before and after. A side with no entry is empty. */
type Edit = { slot: string; name: string } & Partial<Record<Side, Entry>>;

interface Part {
  name: AreaName;
  area: Area;
  edits: Edit[];
}

/** A write, a removal or a clearing in one origin's storage, from its plan to its undo. */
export class StorageChange {
  readonly #page: Page;
  readonly #origin: string;
  readonly #action: StorageArgs['action'];
  readonly #parts: Part[];

  private constructor(page: Page, origin: string, action: StorageArgs['action'], parts: Part[]) {
    this.#page = page;
    this.#origin = origin;
    this.#action = action;
    this.#parts = parts.filter(({ edits }) => edits.length > 0);
  }

  /** Works out what the call would change, and changes nothing. */
  static async plan(page: Page, origin: string, args: StorageArgs): Promise<StorageChange> {
    const parts: Part[] = [];
    for (const name of args.area ? [args.area] : AREAS) {
      const area = name === 'cookies' ? new Cookies(page, origin) : new AreaInPage(page, origin, name);
      parts.push({ name, area, edits: await editsOf(area, args) });
    }
    return new StorageChange(page, origin, args.action, parts);
  }

  get count(): number {
    return this.#parts.reduce((sum, { edits }) => sum + edits.length, 0);
  }

  get label(): string {
    const parts = this.#parts.map(({ area, edits }) => {
      const what = this.#action === 'clear' ? plural(edits.length, 'entry', 'entries') : nameOf(edits[0]);
      return `${what} in ${area.title}`;
    });
    return `${this.#action} ${parts.join(', ') || 'nothing'}`;
  }

  get values(): ValueChange[] {
    const { secrets } = this.#page.context;
    return this.#parts.flatMap(({ name: areaName, area, edits }) => {
      const show = (entry: Entry | undefined): unknown => entry && shownValue(areaName, entry, secrets);
      const listed = edits.slice(0, MAX_SHOWN).map(({ name, before, after }) => ({
        path: `${area.title}: ${name}`,
        before: show(before),
        after: show(after),
      }));
      const rest = { path: `${area.title}: ${edits.length - MAX_SHOWN} more`, before: '…', after: undefined };
      return edits.length > MAX_SHOWN ? [...listed, rest] : listed;
    });
  }

  /** The entry that a write has left. */
  get written(): unknown {
    const [part] = this.#parts;
    const entry = part?.edits[0]?.after;
    return part && entry && shownValue(part.name, entry, this.#page.context.secrets);
  }

  async apply(): Promise<void> {
    await this.#put('after');
    if (this.#action !== 'write') return;
    // The browser may store a value in another form than it was given, and undo compares with what is stored.
    for (const { area, edits } of this.#parts) {
      for (const edit of edits) {
        [edit.after] = await area.at([edit.slot]);
        if (edit.after) continue;
        const problem = `The browser did not keep ${nameOf(edit)} in ${area.title}.`;
        throw new ToolError('CONFLICT', problem, 'Read the area to see what it holds.');
      }
    }
  }

  /** The change as the undo history keeps it. It outlasts reloads, for as long as its tab is open. */
  forHistory(): Change {
    const [page, origin] = [this.#page, this.#origin];
    const edits = this.#parts.flatMap(({ area, edits }) => edits.map((edit) => ({ ...edit, area })));
    return {
      label: this.label,
      values: this.values,
      bytes: edits.reduce(
        (sum, { before, after }) => sum + (before?.saved.length ?? 0) + (after?.saved.length ?? 0),
        0,
      ),
      // A removal holds no earlier change back. It is how an entry that the app has written again makes room.
      spots: edits.flatMap(({ area, slot, name, after }) =>
        after ? { owner: area.title, path: Buffer.from(slot).toString('base64'), name } : [],
      ),
      lasting: {
        holds: () => !page.cdp.isClosed,
        runsIn: (session) => session.pageId === page.id && session.origin === origin,
      },
      authorize: async (to, call) => {
        if (to === 'after' && this.#action === 'clear') await call.checkDenial('destroy');
      },
      restore: async (to) => {
        await this.#require(to === 'before' ? 'after' : 'before');
        await this.#put(to);
      },
    };
  }

  /** Throws unless each slot holds what it did on that side. */
  async #require(side: Side): Promise<void> {
    for (const { area, edits } of this.#parts) {
      const now = new Map(
        (await area.at(edits.map(({ slot }) => slot))).map(({ slot, saved }) => [slot, saved]),
      );
      const changed = edits.filter((edit) => now.get(edit.slot) !== edit[side]?.saved);
      if (changed.length === 0) continue;
      const names = changed.slice(0, MAX_SHOWN).map(nameOf).join(', ');
      const isInTheWay = side === 'after' && this.#action !== 'write';
      throw new ToolError(
        'CONFLICT',
        `${names} in ${area.title} ${changed.length === 1 ? 'has' : 'have'} changed since.`,
        `Nothing was overwritten.${isInTheWay ? ' Remove that with manage_storage, and then undo with this txId.' : ''}`,
      );
    }
  }

  /** If one area refuses, those before it are put back. */
  async #put(side: Side): Promise<void> {
    const put = ({ area, edits }: Part, to: Side): Promise<void> =>
      area.put(edits.map((edit) => ({ slot: edit.slot, saved: edit[to]?.saved })));
    for (const [index, part] of this.#parts.entries()) {
      try {
        await put(part, side);
      } catch (error) {
        const touched = this.#parts.slice(0, part.edits.length > 1 ? index + 1 : index);
        await Promise.allSettled(touched.map((other) => put(other, side === 'after' ? 'before' : 'after')));
        throw error;
      }
    }
  }
}

async function editsOf(area: Area, args: StorageArgs): Promise<Edit[]> {
  if (args.action !== 'write') {
    return (await area.find(args)).map((before) => ({ slot: before.slot, name: before.name, before }));
  }
  const after = await area.draft(args);
  const [before] = await area.at([after.slot]);
  return [{ slot: after.slot, name: after.name, before, after }];
}

const nameOf = (edit: Edit | undefined): string => JSON.stringify(clip(edit?.name ?? '', 100));
