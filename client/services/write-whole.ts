import type { Edit, Editable } from '../core/adapter.ts';
import { attempt, messageOf, PageError } from '../core/errors.ts';
import { letRender } from '../core/turns.ts';
import { fingerprint } from '../values/fit.ts';
import { isObject } from '../values/kinds.ts';
import { shallowCopy, valueAt } from '../values/paths.ts';

/** Notes a value before a write. What it returns gives both sides, once the value that followed is known. */
export function noteValue(before: unknown) {
  const print = fingerprint(before);
  const copy = isObject(before) ? shallowCopy(before) : before;
  return (after: unknown) => {
    const changed = fingerprint(after) !== print;
    // An object that is refilled cannot stand for either side, since undo refills it again.
    const wasRefilled = changed && after === before;
    return wasRefilled ? { changed, before: copy, after: shallowCopy(after) } : { changed, before, after };
  };
}

/** No check foresees that a setter of the app throws, so then the edits before it are taken back. */
export async function writeWhole(editable: Editable, edits: Edit[]): Promise<string | undefined> {
  const root = editable.read(true);
  const noted = edits.map(({ path }) => ({ path, sides: noteValue(valueAt(root, path)) }));
  try {
    return editable.write(edits);
  } catch (error) {
    await letRender();
    attempt(() => {
      const now = editable.read(true);
      const back = noted.flatMap(({ path, sides }) => {
        const { changed, before } = sides(valueAt(now, path));
        return changed ? [{ path, value: before }] : [];
      });
      if (back.length > 0) editable.write(back.reverse());
    });
    await letRender();
    if (error instanceof PageError) throw error;
    throw new PageError('APP_ERROR', `The write threw: ${messageOf(error)}`, 'Check its paths and values.');
  }
}
