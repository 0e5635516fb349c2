import { LRUCache } from 'lru-cache';
import type { StartedCall } from '../services/core/journal/entry.ts';
import type { Host } from '../services/host/host.ts';
import { EmbeddedTab } from './browser/embedded-tab.ts';

const MAX_ACTIONS = 100;
const WIDTH = 640;
/** An action's last change is on the screen by then. */
const DRAWN_MS = 120;
/** Taking a picture slows the action beside it, so one from this shortly before is used instead. */
const FRESH_MS = 1000;

type Picture = Promise<string | undefined>;

interface Pictures {
  before?: Picture;
  after?: Picture;
}

/** Keeps a picture of the page from before and after each action, in memory and for the person alone. */
export class ActionPictures {
  readonly #host: Host;
  readonly #byCall = new LRUCache<string, Pictures>({ max: MAX_ACTIONS });
  readonly #capturing = new WeakMap<EmbeddedTab, Picture>();
  readonly #latest = new WeakMap<EmbeddedTab, { picture: Picture; at: number }>();
  /** For each tab, the action that still lacks its second picture. */
  readonly #due = new WeakMap<EmbeddedTab, { pictures: Pictures; timer: NodeJS.Timeout }>();

  constructor(host: Host) {
    this.#host = host;
    // No action waits for a picture.
    host.journal.on('started', (call) => {
      const tab = this.#tabOf(call);
      if (!tab) return;
      // In a burst of actions, pictures are skipped and not queued.
      const isBusy = this.#capturing.has(tab) || this.#due.has(tab);
      if (isBusy) this.#endWait(tab, undefined);
      this.#byCall.set(call.id, { before: isBusy ? undefined : (this.#fresh(tab) ?? this.#take(tab)) });
    });
    host.journal.on('finished', (call) => {
      const [tab, pictures] = [this.#tabOf(call), this.#byCall.get(call.id)];
      if (!tab || !pictures) return;
      clearTimeout(this.#due.get(tab)?.timer);
      this.#due.set(tab, { pictures, timer: setTimeout(() => void this.#take(tab), DRAWN_MS) });
    });
  }

  /** As data URLs. */
  async of(callId: string): Promise<{ before?: string; after?: string }> {
    const pictures = this.#byCall.get(callId);
    if (pictures && !pictures.after) await new Promise((resolve) => setTimeout(resolve, 2 * DRAWN_MS));
    return { before: await pictures?.before, after: await pictures?.after };
  }

  /** The steps of a script or a `perform` follow too closely for pictures. */
  #tabOf({ server, effect, parentId, place }: StartedCall): EmbeddedTab | undefined {
    if (server !== 'browser' || effect === 'read' || parentId !== undefined) return undefined;
    const tab = this.#host.servers.browser.pages.find(place?.pageId)?.tab;
    return tab instanceof EmbeddedTab ? tab : undefined;
  }

  #fresh(tab: EmbeddedTab): Picture | undefined {
    const latest = this.#latest.get(tab);
    return latest && performance.now() - latest.at < FRESH_MS ? latest.picture : undefined;
  }

  #take(tab: EmbeddedTab): Picture {
    const picture: Picture = capture(tab)
      .catch(() => undefined)
      .finally(() => this.#capturing.get(tab) === picture && this.#capturing.delete(tab));
    this.#capturing.set(tab, picture);
    this.#latest.set(tab, { picture, at: performance.now() });
    this.#endWait(tab, picture);
    return picture;
  }

  #endWait(tab: EmbeddedTab, after: Picture | undefined): void {
    const due = this.#due.get(tab);
    this.#due.delete(tab);
    clearTimeout(due?.timer);
    if (due) due.pictures.after = after;
  }
}

async function capture(tab: EmbeddedTab): Picture {
  const { width, height } = tab.view.getBounds();
  const data = await tab.capture({ x: 0, y: 0, width, height }, Math.min(width, WIDTH), 'jpeg');
  return `data:image/jpeg;base64,${data}`;
}
