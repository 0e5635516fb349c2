import type { Change, Spot } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Entry } from './ledger.ts';

/** By default a change wrote the paths of its values, on the target of its call. */
export function spotsOf(change: Change, target = ''): Spot[] {
  return change.spots ?? change.values.map(({ path }) => ({ owner: target, path }));
}

/** Whether one dotted path is the other, or leads into it. The empty path stands for the whole. */
export function pathsOverlap(a: string, b: string): boolean {
  const [outer, inner] = a.length <= b.length ? [a, b] : [b, a];
  return outer === '' || inner === outer || inner.startsWith(`${outer}.`);
}

/**
 * Throws if a later change that is still in force wrote where one of the `moving` entries did. Comparing
 * values would not show that, since the later change may have written the same value again.
 */
export function requireLastWriter(moving: Entry[], all: Entry[]): void {
  const own = new Set(moving);
  const earliest = moving.reduce((least, { order }) => Math.min(least, order), Infinity);
  const later = all.filter((entry) => entry.order > earliest && entry.side === 'after' && !own.has(entry));
  for (const other of later.toReversed()) {
    for (const entry of moving) {
      const spot = entry.order < other.order ? sharedSpot(entry, other) : undefined;
      if (spot) throw overwritten(spot, entry, other);
    }
  }
}

function sharedSpot(entry: Entry, other: Entry): Spot | undefined {
  return entry.spots.find(({ owner, path }) =>
    other.spots.some((spot) => spot.owner === owner && pathsOverlap(spot.path, path)),
  );
}

function overwritten({ owner, path, name = path }: Spot, entry: Entry, { step, change }: Entry): ToolError {
  const what = name === '' || owner === `the ${name}` ? owner : `${name} of ${owner}`;
  const writer = step.agent.isPerson ? 'the person' : step.agent.name;
  const blame = step.agent.name === entry.step.agent.name ? '' : `: ${writer} wrote there last`;
  return new ToolError(
    'CONFLICT',
    `${what} has changed since${blame}.`,
    `It was not overwritten. The later change has to be undone first: ${change.label}.`,
  );
}
