import type { RanAhead } from '../../../../client/clock/types.ts';
import type { Args, Result } from '../../../core/catalog/operations.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import { withNote } from '../effects-reply.ts';
import { watchEffects } from '../effects.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { inTurn, visit } from '../tools/visit.ts';
import { canonicalZone, checkClockArguments } from './clock-arguments.ts';

type ClockArgs = Args<'browser', 'manage_clock'>;
type Reply = Result<'browser', 'manage_clock'>;

const RELOAD_NOTE = 'What the page has already worked out from the date stays as it is until you reload it.';
const WORKER_NOTE = 'This Neo.mjs app runs in a worker, whose date and timers stay real.';

export function clockTool(pages: Pages): Handlers<'browser'>['manage_clock'] {
  return {
    preview: ({ action, time, timeZone, ms }) => ({
      kind: 'text',
      subject: "Change the page's clock",
      text: [action, time, timeZone, ms && `${ms} ms`].filter(Boolean).join(' '),
    }),
    async run(args, call) {
      checkClockArguments(args);
      if (args.action === 'read') return { clock: await readClock((await visit(pages, args, call)).page) };
      return inTurn(pages, args, call, async ({ page }) => {
        const reply = args.ms === undefined ? await change(page, args) : await runAhead(page, args.ms, call);
        const isUnreached = page.link.isNeo && page.clock.isSet;
        return isUnreached ? { ...reply, note: [WORKER_NOTE, reply.note].filter(Boolean).join(' ') } : reply;
      });
    },
  };
}

async function change(page: Page, { action, time, timeZone }: ClockArgs): Promise<Reply> {
  const { clock } = page;
  if (timeZone !== undefined) await clock.setTimeZone(canonicalZone(timeZone));
  const isPaused = action === 'pause' || (action === 'set' && clock.isPaused);
  if (action === 'reset') await clock.reset();
  else if (time !== undefined) await clock.set(await parseInPage(page, time), isPaused);
  else if (isPaused !== clock.isPaused) await clock.set(clock.now, isPaused);
  return { clock: await readClock(page), note: (time ?? timeZone) && RELOAD_NOTE };
}

async function runAhead(page: Page, ms: number, call: Call): Promise<Reply> {
  let ran: RanAhead | undefined;
  const effects = await watchEffects(page, call, { act: async () => (ran = await page.clock.runAhead(ms)) });
  // A document that a timer has left cannot say how many fired.
  const timersFired = effects.navigated?.sessionId ? undefined : ran?.fired;
  return { clock: await readClock(page), timersFired, ...withNote(effects, ran && shortcutOf(ran)) };
}

function shortcutOf({ jumpedAfterMs, hurriedAfterMs }: RanAhead): string | undefined {
  if (jumpedAfterMs !== undefined) {
    return `Too many timers fell due. After ${jumpedAfterMs} ms the clock jumped to the end, and each timer fired once more.`;
  }
  if (hurriedAfterMs === undefined) return undefined;
  return `After ${hurriedAfterMs} ms, timers fired without waiting for requests, so a poll may have missed rounds.`;
}

/** A time with no offset is in the page's zone. JavaScript would take a date alone as UTC. */
async function parseInPage(page: Page, time: string): Promise<number> {
  const expression = `Date.parse(${JSON.stringify(time.includes('T') ? time : `${time}T00:00`)})`;
  return Number((await page.frames.requireMain().evaluate({ expression })).value);
}

async function readClock(page: Page): Promise<Reply['clock']> {
  const { clock, health, loading } = page;
  const canAnswer = !health.obstacle() && loading.phase !== 'leaving';
  const timeZone = clock.timeZone ?? new Intl.DateTimeFormat().resolvedOptions().timeZone;
  return {
    now: localTime(clock.now, timeZone),
    timeZone,
    state: clock.isPaused ? 'paused' : clock.isSet ? 'running' : 'real',
    nextTimerMs: canAnswer ? await clock.nextTimerMs() : undefined,
  };
}

/** Such as `2025-03-14T09:30:00.000+01:00`. */
function localTime(date: number, timeZone: string): string {
  const parts = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' }).formatToParts(date);
  const name = parts.find(({ type }) => type === 'timeZoneName')?.value ?? '';
  const [offset = '+00:00', sign = '+', hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(name) ?? [];
  const offsetMs = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * 60_000;
  return new Date(date + offsetMs).toISOString().replace('Z', offset);
}
