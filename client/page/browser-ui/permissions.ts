import { enter, finish, schedule } from '../work/work.ts';
import { wrap } from '../work/wrap.ts';
import { OUTCOME_WAIT, type Outcomes, prototypeOf, reasonOf, teller, tellOutcome } from './notices.ts';

/** The prompts that no tool can answer, by class and method. */
const UNANSWERABLE = [
  ['MediaDevices', 'getDisplayMedia', 'to share the screen'],
  ['Bluetooth', 'requestDevice', 'for a Bluetooth device'],
  ['USB', 'requestDevice', 'for a USB device'],
  ['Serial', 'requestPort', 'for a serial port'],
  ['Navigator', 'requestMIDIAccess', 'for MIDI devices'],
  ['Navigator', 'share', 'to open the share sheet'],
] as const;

const granted = (names: string[]): string =>
  `The page asked for the ${names.join(' and ')} permission: granted.`;

function denied(names: string[]): string {
  const remedy =
    names[0] === 'geolocation'
      ? 'geolocation: {latitude, longitude}'
      : `permissions: ${JSON.stringify(names)}`;
  return `The page asked for the ${names.join(' and ')} permission: denied. To grant it, call emulate with ${remedy}.`;
}

const outcomesFor = (names: string[]): Outcomes => ({
  done: () => granted(names),
  failed: (error) =>
    error instanceof DOMException && error.name === 'NotAllowedError' && /denied/i.test(error.message)
      ? denied(names)
      : `The page asked for ${names.join(' and ')}, which failed: ${reasonOf(error)}`,
});

/** Reports each request that would make a browser prompt its user, along with the answer. */
export function followPermissions(): void {
  for (const name of ['read', 'readText'])
    tellOutcome(prototypeOf('Clipboard'), name, () => outcomesFor(['clipboard-read']));
  tellOutcome(prototypeOf('MediaDevices'), 'getUserMedia', ([constraints]) => {
    const wants = (kind: string): boolean =>
      Boolean(Object.getOwnPropertyDescriptor(Object(constraints), kind)?.value);
    const names = [...(wants('video') ? ['camera'] : []), ...(wants('audio') ? ['microphone'] : [])];
    return names.length > 0 ? outcomesFor(names) : undefined;
  });
  tellOutcome(Notification, 'requestPermission', () => ({
    ...outcomesFor(['notifications']),
    done: (answer) => (answer === 'granted' ? granted : denied)(['notifications']),
  }));
  for (const [className, method, wish] of UNANSWERABLE) {
    tellOutcome(prototypeOf(className), method, () => {
      // The prompt may never be answered, so the request is reported without waiting for its
      // outcome.
      teller()(`The page asked ${wish}, which no tool can answer.`);
      return undefined;
    });
  }
  followGeolocation();
}

function followGeolocation(): void {
  const names = ['geolocation'];
  for (const method of ['getCurrentPosition', 'watchPosition']) {
    wrap(Geolocation.prototype, method, (proceed, args) => {
      const [onPosition, onError, ...options] = args;
      if (typeof onPosition !== 'function' || typeof (onError ?? onPosition) !== 'function')
        return proceed(args);
      const tell = teller();
      let step = schedule(() => OUTCOME_WAIT);
      let isAnswered = false;
      const answer = (text: string, callback: unknown, value: unknown): void => {
        if (!isAnswered) {
          tell(text);
          enter(step);
          finish(step);
        }
        [isAnswered, step] = [true, undefined];
        (callback as ((value: unknown) => void) | undefined)?.(value);
      };
      const describe = ({ code, PERMISSION_DENIED }: GeolocationPositionError): string =>
        code === PERMISSION_DENIED
          ? denied(names)
          : 'The page asked for the location and got none. Call emulate with geolocation: {latitude, longitude}.';
      return proceed([
        (position: GeolocationPosition) => answer(granted(names), onPosition, position),
        (error: GeolocationPositionError) => answer(describe(error), onError, error),
        ...options,
      ]);
    });
  }
}
