import type { Input, WebContents } from 'electron';
import type { Page } from '../../services/servers/browser/page/page.ts';

/** The keys that the window keeps for itself with Command or Control, as a browser keeps its own. */
const WINDOW_KEYS = /^[1-9,.ejkl]$/;

/** What the person asks of the window while a page has the keyboard. */
export type PageKey = { shortcut: string } | { leave: 'forward' | 'back' };

/** Follows the person's keys in a tab. An agent's keys come through the debugger, and raise no such event. */
export function followKeys(
  page: Page,
  contents: WebContents,
  isPicking: () => boolean,
  send: (key: PageKey) => void,
): void {
  // The Tab that enters a page is released in it, and must not lead out again.
  let tabbing: 'forward' | 'back' | undefined;
  contents.on('before-input-event', (event, input) => {
    const { type, key, shift, isAutoRepeat } = input;
    const leave = shift ? 'back' : 'forward';
    const tabbed = type === 'keyUp' && tabbing;
    tabbing = type === 'keyDown' && key === 'Tab' && !isPicking() ? leave : undefined;
    if (tabbed) {
      page.frames.main?.call('hasTabbedOut').then(
        (isOut) => isOut && contents.isFocused() && send({ leave: tabbed }),
        () => undefined,
      );
    }
    if (type !== 'keyDown' || (key !== 'F6' && !isShortcut(input))) return;
    event.preventDefault();
    if (!isAutoRepeat) send(key === 'F6' ? { leave } : { shortcut: key.toLowerCase() });
  });
}

function isShortcut({ key, meta, control, alt }: Input): boolean {
  return (process.platform === 'darwin' ? meta : control) && !alt && WINDOW_KEYS.test(key.toLowerCase());
}
