import { z } from 'zod';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';

type ClockArgs = Args<'browser', 'manage_clock'>;

const TAKEN: Partial<Record<ClockArgs['action'], string[]>> = {
  set: ['time', 'timeZone'],
  pause: ['time', 'timeZone'],
  run_ahead: ['ms'],
};
const timeSchema = z.union([
  z.iso.date(),
  z.iso.datetime({ local: true, offset: true }),
  z.iso.datetime({ offset: true, precision: z.TimePrecision.Minute }),
]);

export function checkClockArguments(args: ClockArgs): void {
  const { action, time, timeZone } = args;
  const given = (['time', 'timeZone', 'ms'] as const).filter((name) => args[name] !== undefined);
  const extra = given.find((name) => !TAKEN[action]?.includes(name));
  const usage = 'set and pause take "time" and "timeZone", and run_ahead takes "ms".';
  if (extra) throw new ToolError('INVALID_ARGUMENT', `${action} takes no "${extra}".`, usage);
  if (given.length === 0 && (action === 'set' || action === 'run_ahead')) {
    throw new ToolError('INVALID_ARGUMENT', `${action} was given no value.`, usage);
  }
  if (time !== undefined && !timeSchema.safeParse(time).success) {
    const hint = "Give 2025-03-14T09:30 for the page's time zone, or add Z or an offset such as +01:00.";
    throw new ToolError('INVALID_ARGUMENT', `"${clip(time, 60)}" is not a date and time in ISO 8601.`, hint);
  }
  if (timeZone !== undefined && !isTimeZone(timeZone)) {
    const hint = 'Give an IANA name, such as America/Los_Angeles or UTC.';
    throw new ToolError('INVALID_ARGUMENT', `There is no time zone "${clip(timeZone, 60)}".`, hint);
  }
}

/** `Intl` also takes offsets such as +01:00, which the browser's override does not. */
function isTimeZone(timeZone: string): boolean {
  try {
    return /^[a-z]/i.test(canonicalZone(timeZone));
  } catch {
    return false;
  }
}

export function canonicalZone(timeZone: string): string {
  return new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
}
