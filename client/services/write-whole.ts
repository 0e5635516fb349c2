import type { Edit, Editable } from '../core/adapter.ts';
import { attempt, messageOf, PageError } from '../core/errors.ts';
import { letRender } from '../core/scheduling.ts';
import { fingerprint } from '../values/fit.ts';
import { isObject } from '../values/kinds.ts';
import { inAction, observableWrite } from '../values/mobx-writes.ts';
import { shallowCopy, storedAt } from '../values/paths.ts';

/**
 * Records a value before a write. The returned function takes the new value and gives both for
 * undo.
 */
export function noteValue(before: unknown) {
  const print = fingerprint(before);
  const copy = isObject(before) ? shallowCopy(before) : before;
  return (after: unknown) => {
    const changed = fingerprint(after) !== print;
    // An object changed in place is copied for both sides, because undo will change it in place
    // again.
    const wasRefilled = changed && after === before;
    return wasRefilled ? { changed, before: copy, after: shallowCopy(after) } : { changed, before, after };
  };
}

function write(editable: Editable, edits: Edit[]): string | undefined {
  const root = editable.read(true);
  const observed = edits.map((edit) => observableWrite(root, edit));
  inAction(observed.filter((made) => made !== undefined));
  const others = edits.filter((_, index) => !observed[index]);
  return others.length > 0 ? editable.write(others) : undefined;
}

/**
 * Applies all the edits or none: if one of the app's setters throws, the earlier edits are rolled
 * back.
 */
export async function writeWhole(editable: Editable, edits: Edit[]): Promise<string | undefined> {
  const root = editable.read(true);
  const noted = edits.map(({ path }) => ({ path, sides: noteValue(storedAt(root, path)) }));
  try {
    return write(editable, edits);
  } catch (error) {
    await letRender();
    attempt(() => {
      const now = editable.read(true);
      const back = noted.flatMap(({ path, sides }) => {
        const { changed, before } = sides(storedAt(now, path));
        return changed ? [{ path, value: before }] : [];
      });
      if (back.length > 0) write(editable, back.reverse());
    });
    await letRender();
    if (error instanceof PageError) throw error;
    throw new PageError('APP_ERROR', `The write threw: ${messageOf(error)}`, 'Check its paths and values.');
  }
}
