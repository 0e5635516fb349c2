import { head, plural } from '../../../base/text/text.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { TimelineEvent } from './timeline.ts';

/** In characters. A model's timeline gets a base, and a share for each step up to a limit. */
const ROOM = { base: 700, perStep: 200, most: 3200 };
/** The lengths to which the lines about the screen are cut, each tried in turn. */
const SCREEN_LENGTHS = [130, 100, 80];

const lineOf = ({ ms, kind, text }: TimelineEvent): string =>
  `${ms} ms ${kind === 'screen' ? 'screen: ' : ''}${text}`;

/** The timeline as lines of text. A model gets as much of it as fits, and is told what was left out. */
export function timelineText(events: TimelineEvent[], detail: Call['detail']): string[] {
  if (detail === 'full') return events.map(lineOf);
  const steps = events.filter(({ kind }) => kind === 'step').length;
  const room = Math.min(ROOM.base + steps * ROOM.perStep, ROOM.most);
  const excessOf = (list: TimelineEvent[]): number =>
    list.reduce((sum, event) => sum + lineOf(event).length, -room);

  let shortened = events;
  for (const length of SCREEN_LENGTHS) {
    shortened = events.map((event) =>
      event.kind === 'screen' && event.text.length > length
        ? { ...event, text: `${head(event.text, length)}…` }
        : event,
    );
    if (excessOf(shortened) <= 0) break;
  }
  const omitted = new Set<TimelineEvent>();
  let excess = excessOf(shortened);
  for (const event of leastUsefulFirst(shortened)) {
    if (excess <= 0) break;
    omitted.add(event);
    excess -= lineOf(event).length;
  }
  const lines = shortened.filter((event) => !omitted.has(event)).map(lineOf);
  if (omitted.size === 0) return lines;
  return [...lines, `${plural(omitted.size, 'event')} did not fit. With detail: "full", all are listed.`];
}

/** Steps always stay. The last screen of each step stays longest, since the next step may have removed it. */
function leastUsefulFirst(events: TimelineEvent[]): TimelineEvent[] {
  const lastScreens = new Set(
    events
      .filter(({ kind }) => kind === 'step' || kind === 'screen')
      .filter((_, index, list) => list[index + 1]?.kind !== 'screen'),
  );
  const counts = new Map<string, number>();
  const ranked = events.flatMap((event) => {
    const { kind, text } = event;
    const key = kind === 'screen' ? text.replace(/[\d.,]+/g, '') : text;
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    if (kind === 'step') return [];
    if (lastScreens.has(event)) return { event, worth: 4 };
    // A counter that ticks, or an error that repeats, says little after its first few lines.
    if (count > 3) return { event, worth: 0 };
    return { event, worth: kind === 'request' ? 1 : kind === 'screen' ? 2 : 3 };
  });
  return ranked
    .toReversed()
    .toSorted((a, b) => a.worth - b.worth)
    .map(({ event }) => event);
}
