import { followMessages } from './messages.ts';
import { followRequests } from './requests.ts';
import { followTimers } from './timers.ts';
import { currentWork, enter, schedule } from './work.ts';
import { followEvents, followPromise, followPromises, wrap } from './wrap.ts';

const INPUT_EVENTS = ['pointerover', 'pointerup', 'keyup', 'input', 'drop'];
const BRIEF = { giveUpMs: 1000 };

/** Wraps each way in which a page starts asynchronous work. It must run before the page's own scripts. */
export function followSources(): void {
  followTimers();
  followRequests();
  followMessages();
  followStorage();
  followRendering();
  const onInput = ({ isTrusted }: Event): void => {
    if (isTrusted) enter('action');
  };
  for (const type of INPUT_EVENTS) addEventListener(type, onInput, { capture: true, passive: true });

  const optional = globalThis as Partial<
    Record<'SubtleCrypto' | 'Clipboard' | 'Scheduler', { prototype: object }>
  >;
  const cryptography = [
    'digest',
    'encrypt',
    'decrypt',
    'sign',
    'verify',
    'importKey',
    'deriveKey',
    'deriveBits',
  ];
  followPromises(optional.SubtleCrypto?.prototype, cryptography, BRIEF);
  followPromises(optional.Clipboard?.prototype, ['writeText', 'write'], BRIEF);
  followPromises(optional.Scheduler?.prototype, ['postTask', 'yield'], { ...BRIEF, site: 'task' });
  for (const name of ['back', 'forward', 'go']) {
    wrap(History.prototype, name, (proceed, args) => {
      followEvents(
        window,
        schedule(() => BRIEF),
        [],
        ['popstate'],
      );
      return proceed(args);
    });
  }
}

function followStorage(): void {
  followPromises(Blob.prototype, ['text', 'arrayBuffer'], BRIEF);
  for (const name of ['readAsText', 'readAsDataURL', 'readAsArrayBuffer']) {
    wrap(FileReader.prototype, name, (proceed, args, reader) => {
      followEvents(
        reader,
        schedule(() => BRIEF),
        ['load'],
        ['loadend'],
      );
      return proceed(args);
    });
  }
  const followResult = (prototype: object, name: string, last: string[]): void =>
    wrap(prototype, name, (proceed, args) => {
      const result = proceed(args) as EventTarget;
      followEvents(
        result,
        schedule(() => BRIEF),
        ['success'],
        last,
      );
      return result;
    });
  followResult(IDBFactory.prototype, 'open', ['success', 'error']);
  followResult(IDBDatabase.prototype, 'transaction', ['complete', 'abort']);
}

/** Observers and scroll listeners are called with the next frame, and their results land by the one after. */
export function awaitFrames(): void {
  if (currentWork()) requestAnimationFrame(() => requestAnimationFrame(() => undefined));
}

function followRendering(): void {
  for (const { prototype } of [IntersectionObserver, ResizeObserver]) {
    wrap<object>(prototype, 'observe', (proceed, args) => {
      awaitFrames();
      return proceed(args);
    });
  }
  wrap(Document.prototype, 'startViewTransition', (proceed, args) => {
    const transition = proceed(args) as ViewTransition;
    followPromise(
      transition.updateCallbackDone,
      schedule(() => BRIEF),
    ).catch(() => undefined);
    return transition;
  });
}
