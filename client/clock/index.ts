// The host runs this script in a document only once `manage_clock` has been used on its page.
//
// Libraries that fake timers cannot take over the timers that a page has already set, nor reach the
// `setTimeout` that a module has captured. The client has wrapped both from the start, so this builds on that.
import type { TimerLink } from '../page/work/pending-timers.ts';
import { Clock } from './clock.ts';
import { redirectTimeSources } from './time-sources.ts';

const link = (globalThis as { __sightlineDriver?: { timerLink: TimerLink } }).__sightlineDriver?.timerLink;
if (link && !link.clock) {
  const clock = new Clock(link);
  link.clock = clock;
  redirectTimeSources(clock);
}
