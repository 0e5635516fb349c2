// The `source`, `owners` and `listeners` of a reply.
import { plural } from '../../../base/text/text.ts';
import type { NamedOrigin } from './places.ts';

const BRIEF_OWNERS = 5;
const BRIEF_EVENTS = 4;
const MINIFIED_NAME = /^(?:Anonymous|.{1,2})$/;

export function sourceOf({ source, framework }: NamedOrigin): string {
  if (source) return source;
  return framework
    ? "unknown (a library rendered it outside the app's components, or there are no source maps)"
    : 'unknown (a script made it, or its HTML cannot be read)';
}

/** Where there are too many, a component that was only handed the element as a child is the first to go. */
export function ownersOf({ owners }: NamedOrigin, isBrief: boolean): string[] {
  const ranked = [
    ...owners.filter(({ isAuthor }) => isAuthor),
    ...owners.filter(({ isAuthor }) => !isAuthor),
  ];
  const kept = isBrief && owners.length > BRIEF_OWNERS + 1 ? ranked.slice(0, BRIEF_OWNERS) : owners;
  const lines = owners
    .filter((owner) => kept.includes(owner))
    .map(({ name, source }) => (MINIFIED_NAME.test(name) ? source : `${name} ${source}`));
  return kept.length < owners.length ? [...lines, `and ${owners.length - kept.length} more`] : lines;
}

/** A function that is passed down through components is listed once, under the element's own name for the event. */
export function listenersOf({ listeners, names }: NamedOrigin, isBrief: boolean): string[] {
  const isProp = (event: string): boolean => /^on[A-Z]/.test(event);
  const eventKey = (event: string): string => (isProp(event) ? event.slice(2) : event).toLowerCase();
  const distinct = listeners.filter(
    ({ code, event }, index) =>
      !isProp(event) || listeners.findIndex((other) => other.code === code) === index,
  );
  const shown = distinct.filter(({ place }) => !isBrief || !place?.library);
  const lines = shown.map(
    ({ event, code, place }) =>
      `${event}: ${[names[code], place?.text ?? '(place unknown)'].filter(Boolean).join(' ')}`,
  );
  // A framework's own listener for an event only passes it on to the app's.
  const told = new Set(shown.map(({ event }) => eventKey(event)));
  const events = [...new Set(distinct.map(({ event }) => eventKey(event)))].filter(
    (event) => !told.has(event),
  );
  const folded = events.length > BRIEF_EVENTS ? plural(events.length, 'event') : events.join(', ');
  return [...new Set(lines), ...(folded ? [`in libraries: ${folded}`] : [])];
}
