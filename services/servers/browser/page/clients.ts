import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Cdp } from '../cdp.ts';
import type { Frame, Frames } from './frames.ts';

const MAX_REMEMBERED = 1000;

/** A client that is older than this host does not give its id. */
const IDS_IN_FRAME = `({
  client: globalThis.__sightline && window !== top ? String(globalThis.__sightline.id ?? '') : undefined,
  neoWindow: globalThis.Neo?.config?.useAiClient ? String(Neo.worker?.Manager?.windowId) : undefined,
})`;

interface FrameIds {
  client?: string;
  neoWindow?: string;
}

/**
 * Tracks the code in one tab that may connect to the bridge by itself: a Neo.mjs worker, an
 * iframe's client, or any script.
 */
export class Clients {
  readonly #frames: Frames;
  readonly #origins = new Set<string>();
  readonly #socketIds = new Set<string>();
  readonly #ids = new WeakMap<Frame, FrameIds>();
  readonly #attaching = new Set<Promise<unknown>>();
  readonly #onSocket: () => void;

  constructor(frames: Frames, onSocket: () => void) {
    this.#frames = frames;
    this.#onSocket = onSocket;
    frames.on('added', ({ origin }) => remember(this.#origins, origin));
  }

  /** Electron lets an iframe of another site run before it is attached, so its request is the first sign of it. */
  noteDocument(url: string): void {
    if (URL.canParse(url)) remember(this.#origins, new URL(url).origin);
  }

  follow(cdp: Cdp, attached: Promise<unknown>): void {
    const settled = attached.catch(() => undefined).finally(() => this.#attaching.delete(settled));
    this.#attaching.add(settled);
    cdp.on('Network.webSocketCreated', ({ url }) => {
      const query = new URLSearchParams(url.split('?')[1]);
      const id = query.get('id') ?? query.get('appWorkerId');
      if (id === null) return;
      remember(this.#socketIds, id);
      this.#onSocket();
    });
  }

  hasLoaded(origin: string): boolean {
    return this.#origins.has(origin);
  }

  /**
   * Asks each document of an origin for its client and window ids. One blocked by a dialog answers
   * once that closes.
   */
  async survey(origin: string): Promise<void> {
    await Promise.all(this.#attaching);
    await Promise.allSettled(
      this.#framesOf(origin).map(async (frame) => {
        const request = { expression: IDS_IN_FRAME, contextId: frame.contextId, returnByValue: true };
        const { result } = await frame.cdp.send('Runtime.evaluate', request);
        this.#ids.set(frame, { ...(result.value as FrameIds | undefined) });
      }),
    );
  }

  /** Whether the session is known to run here. */
  include(session: AppSession): boolean {
    const isClient = ({ client }: FrameIds): boolean =>
      client === session.id || (client === '' && session.windows.size > 0 && session.framework !== 'neo');
    return (
      this.#socketIds.has(session.id) ||
      this.#idsIn(session.origin).some(isClient) ||
      this.neoWindows(session.origin).some((windowId) => session.windows.has(windowId))
    );
  }

  /**
   * Whether the session could belong to a client in this tab that can be identified only by its
   * window id.
   */
  mayInclude({ origin, windows }: AppSession): boolean {
    const isUnnamed = ({ client, neoWindow }: FrameIds): boolean => client === '' || neoWindow !== undefined;
    return windows.size === 0 && this.#idsIn(origin).some(isUnnamed);
  }

  neoWindows(origin: string | undefined): string[] {
    return this.#idsIn(origin).flatMap(({ neoWindow }) => neoWindow ?? []);
  }

  #idsIn(origin: string | undefined): FrameIds[] {
    return this.#framesOf(origin).flatMap((frame) => this.#ids.get(frame) ?? []);
  }

  #framesOf(origin: string | undefined): Frame[] {
    return this.#frames.list().filter((frame) => frame.origin === origin);
  }
}

function remember(known: Set<string>, value: string): void {
  known.delete(value);
  known.add(value);
  for (const oldest of known) {
    if (known.size <= MAX_REMEMBERED) return;
    known.delete(oldest);
  }
}
