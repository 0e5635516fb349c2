import { labelOf } from '../aria.ts';
import { shorten } from '../tree.ts';
import { wrap } from '../work/wrap.ts';
import { listen, prototypeOf, reasonOf, teller, tellOutcome } from './notices.ts';

const nameOf = (media: HTMLMediaElement): string => (media.isConnected ? labelOf(media) : 'a sound');

/** Reports media playback, sounds and system notifications. */
export function followMedia(): void {
  tellOutcome(HTMLMediaElement.prototype, 'play', (_, media) =>
    media instanceof HTMLMediaElement && media.paused
      ? {
          done: () => `Started playing ${nameOf(media)}.`,
          failed: (error) => `Could not play ${nameOf(media)}: ${reasonOf(error)}`,
        }
      : undefined,
  );
  wrap(HTMLMediaElement.prototype, 'pause', (proceed, args, media) => {
    if (media instanceof HTMLMediaElement && !media.paused) teller()(`Paused ${nameOf(media)}.`);
    return proceed(args);
  });
  // The browser's built-in controls call neither `play` nor `pause`, so their events are used.
  for (const [type, verb] of [
    ['play', 'Started playing'],
    ['pause', 'Paused'],
  ] as const) {
    listen(type, ({ target }) => {
      if (target instanceof HTMLMediaElement && target.controls && !target.ended && !target.error)
        teller()(`${verb} ${nameOf(target)}.`);
    });
  }
  for (const className of ['AudioScheduledSourceNode', 'AudioBufferSourceNode']) {
    const prototype = prototypeOf(className);
    wrap(prototype, 'start', (proceed, args, node) => {
      const result = proceed(args);
      if ((node as AudioNode).context instanceof AudioContext) teller()('The page started a sound.');
      return result;
    });
  }
  wrap(prototypeOf('SpeechSynthesis'), 'speak', (proceed, args) => {
    const result = proceed(args);
    teller()(`The page asked to speak ${quote((args[0] as SpeechSynthesisUtterance).text)}.`);
    return result;
  });
  followNotifications();
}

const quote = (text: unknown): string => JSON.stringify(typeof text === 'string' ? shorten(text, 100) : '');

function followNotifications(): void {
  const Original = Notification;
  const describe = (title: unknown): string =>
    Original.permission === 'granted'
      ? `The page showed the notification ${quote(title)}.`
      : `The notification ${quote(title)} was not shown. To allow it, call emulate with permissions: ["notifications"].`;
  globalThis.Notification = Original.prototype.constructor = new Proxy(Original, {
    construct(original, args, subclass) {
      const notification = Reflect.construct(original, args, subclass) as Notification;
      teller()(describe(args[0]));
      return notification;
    },
  });
  tellOutcome(prototypeOf('ServiceWorkerRegistration'), 'showNotification', ([title]) => ({
    done: () => describe(title),
    failed: (error) => `The notification ${quote(title)} was not shown: ${reasonOf(error)}`,
  }));
}
