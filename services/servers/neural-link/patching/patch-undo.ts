import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Change, Spot } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { pathsOverlap } from '../history/last-writer.ts';
import type { Plan, PatchSet } from './patch-set.ts';
import { definitionOf, labelOf, type Patch } from './patch.ts';

/** A file before and after a change. */
export type Move = Pick<Plan, 'from' | 'to'>;

/** A patch or a revert as the undo history keeps it. It moves its own patches, and leaves a file's others. */
export function changeOf(
  label: string,
  values: Change['values'],
  moves: Move[],
  patchSet: PatchSet,
  session: AppSession,
): Change {
  return {
    label,
    values,
    spots: moves.flatMap(spotsOf),
    lasting: {
      holds: () => moves.some(({ from }) => patchSet.files.has(from.file)),
      runsIn: patchSet.runsIn,
    },
    restore: (side) =>
      patchSet.exclusive(async () => {
        await patchSet.dropEnded();
        const due: Move[] = [];
        for (const { from, to } of moves) {
          const move = side === 'before' ? { from: to, to: from } : { from, to };
          if (!isDoneByUnsaving(move, patchSet)) due.push(await rebased(move, patchSet));
        }
        let current = session.gone.aborted ? patchSet.sessions.at(-1) : session;
        if (!current)
          throw new ToolError('NO_SESSION', `${session.appName} is not open.`, 'Open it, and try again.');
        for (const { from, to } of due) current = (await patchSet.move(from, to, current)).session;
        await patchSet.warn(`${side === 'before' ? 'Undone' : 'Redone'}: ${label}.`);
      }),
  };
}

/** Undoing a save takes its patches out of the app too, so undoing those patches next has nothing left to do. */
function isDoneByUnsaving({ from, to }: Move, { unsaved }: PatchSet): boolean {
  const removed = except(from.patches, to.patches);
  // Deleting the mark lets a redo of the patch, and a later undo, work as usual.
  return removed.length > 0 && removed.filter((patch) => unsaved.delete(patch)).length === removed.length;
}

/** The same move, made on the file with the patches that it has now. */
async function rebased({ from, to }: Move, patchSet: PatchSet): Promise<Move> {
  const now = patchSet.files.get(from.file) ?? { ...from, text: from.original, patches: [] };
  if (now.original !== from.original) throw changed(from.file);

  // Patches are compared as objects, so the same code that another call patched in again is not taken for ours.
  const own = differing(from.patches, to.patches);
  const since = differing(from.patches, now.patches);
  const rival = since.find((other) => own.some((patch) => overlap(patch, other)));
  if (rival) throw changed(labelOf(from, rival));
  if (since.length === 0) return { from: now, to };

  const patches = [...except(now.patches, own), ...except(to.patches, from.patches)];
  return { from: now, to: await patchSet.withOnly(now, patches) };
}

function spotsOf({ from, to }: Move): Spot[] {
  const keys = differing(from.patches, to.patches).flatMap((patch) =>
    patch.oldText === undefined ? [patch.key, ...patch.covers] : patch.key,
  );
  return [...new Set(keys)].map((path) => ({ owner: from.file, path }));
}

function overlap(a: Patch, b: Patch): boolean {
  return (
    pathsOverlap(a.key, b.key) || a.covers.includes(definitionOf(b)) || b.covers.includes(definitionOf(a))
  );
}

function except(patches: Patch[], others: Patch[]): Patch[] {
  return patches.filter((patch) => !others.includes(patch));
}

function differing(a: Patch[], b: Patch[]): Patch[] {
  return [...except(a, b), ...except(b, a)];
}

function changed(what: string): ToolError {
  const cause = `The code of ${what} has been changed since.`;
  return new ToolError('CONFLICT', cause, 'revert_patch puts the original back.');
}
