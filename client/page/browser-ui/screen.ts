import { labelOf } from '../aria.ts';
import { wrap } from '../work/wrap.ts';
import { listen, prototypeOf, reasonOf, teller, tellOutcome } from './notices.ts';

const FILE_PICKERS = ['showOpenFilePicker', 'showSaveFilePicker', 'showDirectoryPicker'];

/** Reports fullscreen, pointer lock, and the browser's print and file dialogs. */
export function followScreen(isInAction: () => boolean): void {
  const change = (owner: object | undefined, method: string, what: string): void =>
    tellOutcome(owner, method, () => ({ failed: (error) => `${what} was refused: ${reasonOf(error)}` }));
  change(Element.prototype, 'requestFullscreen', 'Fullscreen');
  change(Document.prototype, 'exitFullscreen', 'Leaving fullscreen');
  change(Element.prototype, 'requestPointerLock', 'Pointer lock');
  listen('fullscreenchange', () => {
    const element = document.fullscreenElement;
    // The iframe's own document reports which of its elements is fullscreen.
    if (element instanceof HTMLIFrameElement) return;
    teller()(element ? `Entered fullscreen with ${labelOf(element)}.` : 'Left fullscreen.');
  });
  listen('pointerlockchange', () => {
    const element = document.pointerLockElement;
    teller()(element ? `The pointer is locked to ${labelOf(element)}.` : 'The pointer was unlocked.');
  });
  tellOutcome(prototypeOf('HTMLVideoElement'), 'requestPictureInPicture', () => ({
    done: () => 'A video entered picture-in-picture.',
    failed: (error) => `Picture-in-picture was refused: ${reasonOf(error)}`,
  }));

  for (const name of FILE_PICKERS) {
    tellOutcome(globalThis, name, () => ({
      failed: (error) =>
        error instanceof DOMException && error.name === 'AbortError'
          ? `The page opened a file dialog with ${name}(). No tool can answer that kind, so it was cancelled.`
          : `${name}() failed: ${reasonOf(error)}`,
    }));
  }

  // The system's print dialog would take the keyboard focus and block the page until the user
  // closed it.
  wrap(globalThis, 'print', (proceed, args) => {
    if (!isInAction()) return proceed(args);
    teller()('The page asked to print. The print dialog was cancelled.');
    for (const type of ['beforeprint', 'afterprint']) dispatchEvent(new Event(type));
    return undefined;
  });
}
