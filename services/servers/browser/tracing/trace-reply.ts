// Shortens a recording to what a model needs. A program gets all of it.
import { isDeepStrictEqual } from 'node:util';
import { plural } from '../../../base/text/text.ts';
import { fitItems, tokensOf } from '../../../base/text/token-budget.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Effects } from '../effects-reply.ts';
import { formatLocation } from './scripts.ts';
import type { Recording } from './trace-recorder.ts';
import { staleHookWarnings, type Warning } from './warnings.ts';
import type { RanFunction } from './worker/functions.ts';
import type { PlacedWrite, Write } from './writes.ts';

const MAX_TOKENS = 420;
const MAX_WRITE_TOKENS = 260;
const MAX_RAN_TOKENS = 170;
const MAX_CAUGHT = 3;
const MAX_WARNINGS = 2;
const MAX_RENDERING = 4;
/** Components and hooks run at every render, so that they ran says little. */
const RENDERING = /^([A-Z]|use[A-Z]\w*$|setup$|render$)/;

export function traceReply(
  recordings: Recording[],
  notes: string[],
  detail: Call['detail'],
): NonNullable<Effects['trace']> {
  const functions = mergeFunctions(recordings.flatMap((recording) => recording.functions));
  const allWrites = mergeRepeats(recordings.flatMap((recording) => recording.writes));
  const allCaught = recordings.flatMap((recording) => recording.caught);
  const allWarnings = warningsOf(recordings);
  const libraryFunctions = recordings.reduce((sum, recording) => sum + recording.libraryFunctions, 0);
  const isBrief = detail === 'brief';

  const caught = isBrief ? allCaught.slice(0, MAX_CAUGHT) : allCaught;
  const warnings = isBrief ? allWarnings.slice(0, MAX_WARNINGS) : allWarnings;
  const writes = isBrief
    ? mainWrites(allWrites, MAX_WRITE_TOKENS - tokensOf([caught, warnings]) / 2)
    : allWrites.map(({ write }) => write);
  const room = Math.min(MAX_RAN_TOKENS, MAX_TOKENS - tokensOf([writes, caught, warnings]));
  const ran = isBrief
    ? mainFunctions(
        functions,
        allWrites.map(({ write }) => write.in),
        room,
      )
    : functions;
  const omitted = [
    functions.length > ran.length && plural(functions.length - ran.length, 'more function'),
    allWrites.length > writes.length && plural(allWrites.length - writes.length, 'more write'),
    allCaught.length > caught.length && plural(allCaught.length - caught.length, 'more error'),
    allWarnings.length > warnings.length && plural(allWarnings.length - warnings.length, 'more warning'),
  ].filter((part) => part !== false);
  const more = omitted.length > 0 ? [`detail: "full" lists ${omitted.join(', ')}.`] : [];
  return {
    warnings: warnings.length > 0 ? warnings : undefined,
    ran: ran.map(formatFunction),
    writes,
    caught,
    libraryFunctions: libraryFunctions || undefined,
    note:
      [...new Set([...notes, ...recordings.flatMap((recording) => recording.notes), ...more])].join(' ') ||
      undefined,
  };
}

function warningsOf(recordings: Recording[]): Warning[] {
  const all = recordings.flatMap(({ warnings, staleHooks, writes }) => [
    ...warnings,
    ...staleHookWarnings(
      staleHooks,
      writes.map(({ write }) => write),
    ),
  ]);
  // Each row of a list, and each key that is typed, repeats the mistake of one line.
  return all.filter(
    ({ at, message }, index) =>
      index === all.findIndex((other) => (at ? other.at === at : other.message === message)),
  );
}

function formatFunction({ name, count, ...location }: RanFunction): string {
  return [name, formatLocation(location), count > 1 && `×${count}`].filter(Boolean).join(' ');
}

/** After a hot update, an older copy of a function may run beside the new one. */
function mergeFunctions(functions: RanFunction[]): RanFunction[] {
  const merged = new Map<string, RanFunction>();
  for (const ran of functions) {
    const key = `${ran.name} ${formatLocation(ran)}`;
    merged.set(key, { ...ran, count: Math.max(ran.count, merged.get(key)?.count ?? 0) });
  }
  return [...merged.values()];
}

/** Handlers and helpers come first, and no file takes all the room before another has had some. */
function mainFunctions(functions: RanFunction[], writtenTo: string[], maxTokens: number): RanFunction[] {
  const rankOf = ({ name, isNested, isIteration }: RanFunction): number => {
    if (isNested && (isIteration || !name)) return Infinity;
    return !name || writtenTo.includes(name) ? 1 : RENDERING.test(name) ? 6 : 0;
  };
  const taken = new Map<string, number>();
  const ranked = functions
    .filter((ran) => rankOf(ran) < Infinity)
    .sort((first, second) => rankOf(first) - rankOf(second) || first.count - second.count)
    .map((ran) => {
      const earlier = taken.get(ran.file) ?? 0;
      taken.set(ran.file, earlier + 1);
      // A table has many functions of one name, such as `cell`, and the first stands for them all.
      const namesakes = taken.get(`${ran.file} ${ran.name}`) ?? 0;
      taken.set(`${ran.file} ${ran.name}`, namesakes + 1);
      const isRepeat = namesakes > 0 && ran.count > 1 && !ran.name?.endsWith(' callback');
      return { ran, rank: rankOf(ran) + earlier / 2 + Math.log10(ran.count) + (isRepeat ? 10 : 0) };
    })
    .sort((first, second) => first.rank - second.rank);
  let rendering = 0;
  const sorted = ranked
    .map(({ ran }) => ran)
    .filter(({ name = '' }) => !RENDERING.test(name) || ++rendering <= MAX_RENDERING);
  return sorted.slice(0, fitItems(sorted.map(formatFunction), maxTokens, 0).length);
}

/** Writes to one path from one line, as typing or a loop makes them, become one from the first value to the last. */
function mergeRepeats(writes: PlacedWrite[]): PlacedWrite[] {
  const merged: PlacedWrite[] = [];
  const latestByPath = new Map<string, Write>();
  for (const { write, isBackground } of writes) {
    const path = `${write.in} ${write.path}`;
    const latest = latestByPath.get(path);
    const isRepeat =
      latest &&
      (['at', 'calledFrom', 'via', 'action', 'note'] as const).every((part) => latest[part] === write[part]);
    // A value that is changed and then changed back must not read as one that stayed.
    const isUndoing =
      latest?.before !== undefined &&
      isDeepStrictEqual(latest.before, write.after) &&
      !isDeepStrictEqual(write.before, write.after);
    if (isRepeat && !isUndoing) Object.assign(latest, { after: write.after, count: (latest.count ?? 1) + 1 });
    else {
      const copy = { ...write };
      latestByPath.set(path, copy);
      merged.push({ write: copy, isBackground });
    }
  }
  return merged;
}

/** Keeps their order. Each line of the app gets its first write before any gets a second. */
function mainWrites(writes: PlacedWrite[], maxTokens: number): Write[] {
  const taken = new Map<string, number>();
  const ranked = writes
    .map(({ write, isBackground }) => {
      const source = `${write.at ?? write.in} ${write.via}`;
      const earlier = taken.get(source) ?? 0;
      taken.set(source, earlier + 1);
      const isIdle = write.note === 'It had this value already.';
      return {
        write,
        rank:
          earlier * 2 +
          Number(isBackground) +
          Number(!write.at && write.in !== 'cookie') +
          Number(isIdle) * 3,
      };
    })
    .sort((first, second) => first.rank - second.rank);
  const kept = new Set(
    fitItems(
      ranked.map(({ write }) => write),
      maxTokens,
      0,
    ),
  );
  return writes.map(({ write }) => write).filter((write) => kept.has(write));
}
