import type { Clock } from './clock.ts';

type Method = (this: unknown, ...args: unknown[]) => unknown;

interface Zoned {
  toPlainDateTime(): unknown;
  toPlainDate(): unknown;
  toPlainTime(): unknown;
}

interface TemporalApi {
  Now: { timeZoneId(): string };
  Instant: { fromEpochMilliseconds(ms: number): { toZonedDateTimeISO(zone: unknown): Zoned } };
}

/** Makes each way in which a page reads the time go by the clock. */
export function redirectTimeSources(clock: Clock): void {
  redirectDate(clock);
  redirectIntl(clock);
  redirectTemporal(clock);
  replace(Performance.prototype, 'now', () => clock.tick);
  // Pages compare these times with `performance.now()`, so they must move with it.
  shift(Event.prototype, 'timeStamp', clock);
  shift(Animation.prototype, 'startTime', clock);
  shift(AnimationTimeline.prototype, 'currentTime', clock);
  keepVueListening(clock);
}

/** A proxy keeps the method's name and its native look. */
function replace(owner: object, name: string, run: (original: Method, args: unknown[]) => unknown): void {
  const apply = (original: Method, self: unknown, args: unknown[]): unknown => run(original.bind(self), args);
  Reflect.set(owner, name, new Proxy(Reflect.get(owner, name) as Method, { apply }));
}

/** The prototype stays the same, so dates that the page made earlier are still instances of `Date`. */
function redirectDate(clock: Clock): void {
  replace(Date, 'now', () => clock.date);
  globalThis.Date = Date.prototype.constructor = new Proxy(Date, {
    construct: (original, args, subclass) =>
      Reflect.construct(original, args.length > 0 ? args : [clock.date], subclass) as Date,
    apply: (original) => new original(clock.date).toString(),
  });
}

function redirectIntl(clock: Clock): void {
  const { prototype } = Intl.DateTimeFormat;
  replace(prototype, 'formatToParts', (original, [date = clock.date]) => original(date));
  const { get } = Object.getOwnPropertyDescriptor(prototype, 'format') as { get: () => Method };
  Object.defineProperty(prototype, 'format', {
    get(this: Intl.DateTimeFormat) {
      const format = get.call(this);
      return (date: unknown = clock.date) => format(date);
    },
  });
}

function redirectTemporal(clock: Clock): void {
  const temporal = Reflect.get(globalThis, 'Temporal') as TemporalApi | undefined;
  if (!temporal) return;
  const { Now, Instant } = temporal;
  const instant = () => Instant.fromEpochMilliseconds(clock.date);
  const zoned = ([zone = Now.timeZoneId()]: unknown[]): Zoned => instant().toZonedDateTimeISO(zone);
  replace(Now, 'instant', instant);
  replace(Now, 'zonedDateTimeISO', (_, args) => zoned(args));
  replace(Now, 'plainDateTimeISO', (_, args) => zoned(args).toPlainDateTime());
  replace(Now, 'plainDateISO', (_, args) => zoned(args).toPlainDate());
  replace(Now, 'plainTimeISO', (_, args) => zoned(args).toPlainTime());
}

function shift(prototype: object, name: string, clock: Clock): void {
  const { get, set } = Object.getOwnPropertyDescriptor(prototype, name) as { get: Method; set?: Method };
  const moved = (time: unknown, ms: number): unknown => (typeof time === 'number' ? time + ms : time);
  Object.defineProperty(prototype, name, {
    get(this: object) {
      return moved(get.call(this), clock.lead);
    },
    set:
      set &&
      function (this: object, time: unknown) {
        set.call(this, moved(time, -clock.lead));
      },
  });
}

/**
 * Vue stamps an event with `Date.now()` in `_vts`, and skips each further listener that was not attached before
 * that time. With a date that stands still or has gone back, it would skip them all.
 */
function keepVueListening(clock: Clock): void {
  Object.defineProperty(Event.prototype, '_vts', {
    configurable: true,
    set(this: Event, stamp: number) {
      const value = clock.mode === 'running' && !clock.hasGoneBack ? stamp : Infinity;
      Object.defineProperty(this, '_vts', { value, writable: true, enumerable: true, configurable: true });
    },
  });
}
