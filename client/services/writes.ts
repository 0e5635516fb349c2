import type { Edit, Editable, Path } from '../core/adapter.ts';
import type { Client } from '../core/client.ts';
import { PageError } from '../core/errors.ts';
import { letRender, pause, realNow } from '../core/scheduling.ts';
import { MASK } from '../core/secrets.ts';
import { conformed } from '../values/conform.ts';
import { digest } from '../values/digest.ts';
import { fingerprint } from '../values/fit.ts';
import { checkTexts } from '../values/guard.ts';
import { itemsOn } from '../values/items.ts';
import { isLive } from '../values/live.ts';
import { observableWrite } from '../values/mobx-writes.ts';
import { checkWritable, formatPath, storedAt, valueAt } from '../values/paths.ts';
import type { RenderLog } from './render-log.ts';
import { shownChange } from './shown-change.ts';
import { noteValue, writeWhole } from './write-whole.ts';

/** The code that writes is loaded with the first write, since most sessions only read. */
export type LoadWrites = () => Promise<Writes>;

export type Side = 'before' | 'after';

export interface Target {
  label: string;
  /** Throws once the component or store is gone. */
  find(): Editable | Promise<Editable>;
}

type Values = Record<Side, unknown> & { path: Path };

interface Write {
  target: Target;
  /**
   * Each value has fingerprints taken at the time of the write, because the app may mutate the
   * objects later.
   */
  values: (Values & { prints: Record<Side, string> })[];
  /** Identifies the list items that held the values, so that undo can detect a reordered list. */
  items: string;
}

const MAX_WRITES = 5000;
const RENDER_TIMEOUT_MS = 1500;
const LOADING_TIMEOUT_MS = 10_000;
const POLL_MS = 10;

/**
 * Applies and verifies writes. For undo, it keeps the original values, which JSON could not carry.
 */
export class Writes {
  readonly #client: Client;
  readonly #renders: RenderLog;
  readonly #made = new Map<number, Write>();
  #count = 0;
  #last: Promise<unknown> = Promise.resolve();

  constructor(client: Client, renders: RenderLog) {
    this.#client = client;
    this.#renders = renders;
  }

  make(target: Target, edits: Edit[], dryRun = false) {
    return this.#inTurn(() => this.#make(target, edits, dryRun));
  }

  restore(writeId: number, to: Side): Promise<void> {
    return this.#inTurn(() => this.#restore(writeId, to));
  }

  /**
   * Runs writes one at a time. Each builds on the last render, so an overlapping write would undo
   * the previous one.
   */
  #inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    const result = this.#last.then(work);
    this.#last = result.catch(() => undefined);
    return result;
  }

  async #make(target: Target, given: Edit[], dryRun: boolean) {
    if (given.length === 0)
      throw new PageError('INVALID_ARGUMENT', 'There is nothing to write.', 'Give a path and a value.');
    const editable = await target.find();
    await editable.prepareWrite?.();
    const root = editable.read(true);
    const masked = editable.read();
    const isPassword = (path: Path): boolean =>
      valueAt(masked, path) === MASK && valueAt(root, path) !== MASK;
    // A preview runs no getters, because the user may still refuse the write.
    const heldAt = dryRun ? valueAt : storedAt;
    const checked = given.map(({ path, value }) => {
      if (!isObserved(root, { path, value })) editable.check?.(path, value);
      checkWritable(root, path, !dryRun);
      if (isPassword(path)) return { path, value: value === MASK ? valueAt(root, path) : value };
      checkTexts(path, value, valueAt(root, path));
      return { path, value };
    });
    const edits = checked.flatMap((edit) => conformed(root, edit));
    const passwords = edits.map(({ path }) => isPassword(path));
    const show = (change: Values, index: number) =>
      shownChange(passwords[index] ? { ...change, before: MASK, after: MASK } : change);
    const wanted = edits.map(({ path, value }) => ({ path, before: heldAt(root, path), after: value }));
    if (dryRun) {
      const whole = wanted.map(({ before }) => fingerprint(before)).join() + itemsOn(root, edits);
      return { success: true, label: target.label, changes: wanted.map(show), digest: digest(whole) };
    }

    const noted = wanted.map((edit) => ({ ...edit, sides: noteValue(edit.before) }));
    const { note, errors, now, loading } = await this.#apply(target, editable, edits);
    const values = noted.map(({ path, after, sides }) => ({
      path,
      ...sides(now ? storedAt(now, path) : after),
    }));

    const missed = wanted.filter(
      ({ after }, index) => fingerprint(after) !== fingerprint(values[index]?.after),
    );
    const paths = missed.map(({ path }) => formatPath(path)).join(', ');
    if (missed.length > 0 && !values.some(({ changed }) => changed)) {
      const cause = errors[0] ?? 'The app put the old value back, or computes it from something else.';
      throw new PageError(
        'APP_ERROR',
        `The write to ${paths} did not take. ${cause}`,
        'Write the value that it comes from.',
      );
    }
    const notes = [
      loading && `The app is still loading it after ${LOADING_TIMEOUT_MS / 1000} s.`,
      now || loading ? note : `${target.label} was unmounted after the write.`,
      edits.some((edit) => !isObserved(root, edit) && leadsIntoInstance(root, edit.path)) &&
        'An instance was changed in place, so what is memoized on it may not render again.',
      missed.length > 0 && `The app then changed ${paths}.`,
    ];
    return {
      success: true,
      loading,
      writeId: this.record(target, values, now),
      changes: values.map(show),
      note: notes.filter(Boolean).join(' ') || undefined,
      errors: errors.length > 0 ? errors : undefined,
    };
  }

  record(target: Target, values: Values[], now: unknown): number {
    const printed = values.map((value) => ({
      ...value,
      prints: { before: fingerprint(value.before), after: fingerprint(value.after) },
    }));
    this.#made.set(++this.#count, { target, values: printed, items: itemsOn(now, values) });
    this.#made.delete(this.#count - MAX_WRITES);
    return this.#count;
  }

  async #restore(writeId: number, to: Side): Promise<void> {
    const write = this.#made.get(writeId);
    if (!write) {
      throw new PageError(
        'NOT_FOUND',
        `The page keeps its last ${MAX_WRITES} writes, and not this one.`,
        'Write the value again.',
      );
    }
    const { target, values } = write;
    const editable = await target.find();
    const differing = (root: unknown, side: Side): Values | undefined =>
      values.find(({ path, prints }) => fingerprint(storedAt(root, path)) !== prints[side]);
    // The message leaves the value out, because the host could not recognise it as a secret without
    // its key.
    const describe = ({ path }: Values): string => `${formatPath(path)} of ${target.label}`;

    const changed = differing(editable.read(true), to === 'before' ? 'after' : 'before');
    if (changed) {
      const message = `${describe(changed)} has changed since the write.`;
      throw new PageError('CONFLICT', message, 'Write the value that you want directly.');
    }
    if (itemsOn(editable.read(), values) !== write.items) {
      const message = `A list has changed in ${target.label} since the write, so its index may mean another item now.`;
      throw new PageError('CONFLICT', message, 'Write the value that you want directly.');
    }
    const edits = values.map(({ path, [to]: value }) => ({ path, value }));
    const { now } = await this.#apply(target, editable, to === 'before' ? edits.reverse() : edits);
    write.items = itemsOn(now, values);
    const stuck = now === undefined ? undefined : differing(now, to);
    if (stuck)
      throw new PageError(
        'APP_ERROR',
        `The app did not keep the restored ${describe(stuck)}.`,
        'Write the value that it comes from.',
      );
  }

  /**
   * Writes and waits for the render. `now` is the resulting state, unless the target is still
   * loading or gone.
   */
  async #apply(target: Target, editable: Editable, edits: Edit[]) {
    const errors: string[] = [];
    const stopListening = this.#client.onConsole(({ type, message }) => {
      if (type === 'error' && errors.length < 3) errors.push(message.slice(0, 300));
    });
    const stopRecording = this.#renders.listen();
    try {
      const note = await writeWhole(editable, edits);
      const prints = edits.map(({ value }) => fingerprint(value));
      const limit = realNow() + LOADING_TIMEOUT_MS;
      while (editable.isLoading?.()) {
        if (realNow() > limit) return { note, errors, loading: true };
        await pause(POLL_MS);
      }
      const deadline = realNow() + RENDER_TIMEOUT_MS;
      let now: unknown;
      do {
        if (now) await pause(POLL_MS);
        await letRender();
        now = await readIfThere(target);
      } while (
        now &&
        realNow() < deadline &&
        edits.some(({ path }, at) => fingerprint(storedAt(now, path)) !== prints[at])
      );
      return { note, errors, now };
    } finally {
      stopListening();
      stopRecording();
    }
  }
}

function isObserved(root: unknown, edit: Edit): boolean {
  return observableWrite(root, edit) !== undefined;
}

function leadsIntoInstance(root: unknown, path: Path): boolean {
  return path.some((_, depth) => isLive(valueAt(root, path.slice(0, depth))));
}

async function readIfThere(target: Target): Promise<unknown> {
  try {
    return (await target.find()).read(true);
  } catch {
    return undefined;
  }
}
