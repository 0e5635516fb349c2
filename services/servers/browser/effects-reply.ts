// Puts together what the frames and the browser saw of an action, for a model or for a program.
import type { DomEffects, Observed, RequestEffect } from '../../../client/page/types.ts';
import { clip, plural } from '../../base/text/text.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { hasFailed } from './action-recorder.ts';

export type Effects = Result<'browser', 'click'>;
type Parts = Omit<Effects, 'settled'>;

const LIMITS = {
  brief: { requests: 4, urlLength: 140, errors: 3, errorLength: 300, pending: 3 },
  full: { requests: 20, urlLength: Infinity, errors: Infinity, errorLength: Infinity, pending: Infinity },
};
const NOTHING = 'Nothing changed';

export const nonEmpty = <Item>(list: Item[]): Item[] | undefined => (list.length > 0 ? list : undefined);

export function mergeDom(frames: Observed[]): DomEffects | undefined {
  const [first, ...others] = frames.flatMap(({ dom }) => dom ?? []);
  const merged: Record<string, unknown> = { ...first };
  for (const [part, entries] of others.flatMap((dom) => Object.entries<unknown>({ ...dom }))) {
    const earlier = merged[part];
    merged[part] = Array.isArray(earlier) ? earlier.concat(entries) : (earlier ?? entries);
  }
  return first && merged;
}

/** Cuts the lists to the length that the caller wants, and says what was left out. */
export function withinLimits(parts: Parts, detail: Call['detail']): Parts {
  const limits = LIMITS[detail];
  const { requests = [], errors = [], pending = [] } = parts;
  const urgency = (request: RequestEffect): number =>
    hasFailed(request) ? 0 : request.pending ? 1 : request.method === 'GET' ? 3 : 2;
  const kept = new Set(requests.toSorted((a, b) => urgency(a) - urgency(b)).slice(0, limits.requests));
  const [moreRequests, moreErrors] = [requests.length - kept.size, errors.length - limits.errors];
  const notes = [
    parts.note,
    moreRequests > 0 && `list_network_requests has ${plural(moreRequests, 'more request')}.`,
    moreErrors > 0 && `get_console_logs has ${plural(moreErrors, 'more error')}.`,
  ];
  const morePending = pending.length > limits.pending ? [`${pending.length - limits.pending} more`] : [];
  return {
    ...parts,
    requests: nonEmpty(
      requests.flatMap((request) =>
        kept.has(request) ? { ...request, url: clip(request.url, limits.urlLength) } : [],
      ),
    ),
    errors: nonEmpty(
      errors
        .slice(0, limits.errors)
        .map((error) => ({ ...error, message: clip(error.message, limits.errorLength) })),
    ),
    pending: nonEmpty([...pending.slice(0, limits.pending), ...morePending]),
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

/** `aside` lists minor visible changes, such as a move of the focus. */
export function nothingChanged(aside: string[]): string {
  if (aside.length === 0) return `${NOTHING}: no text, state, request or error.`;
  return `${NOTHING}, apart from ${new Intl.ListFormat('en').format(new Set(aside))}.`;
}

/** Adds the tool's own note, which replaces any claim that nothing changed. */
export function withNote(effects: Effects, note: string | undefined): Effects {
  if (note === undefined) return effects;
  const other = effects.note?.startsWith(NOTHING) ? undefined : effects.note;
  return { ...effects, note: other ? `${note} ${other}` : note };
}
