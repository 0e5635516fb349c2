import { WorkerCalls } from '../../base/async/worker-calls.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { AppSession } from '../bridge/app-session.ts';
import { isLibraryUrl } from './source-map.ts';
import type { SourcesApi } from './sources.worker.ts';
import type { GeneratedPosition, MappedStack, OriginalPosition, PageAddress, PageView } from './types.ts';

/** The origin comes first: the browser vouches for it, while the URL is only what the page says. */
export function pageOf({ origin, registration, pageId }: AppSession): PageAddress {
  return { url: origin ?? registration?.url ?? '', pageId };
}

export function overlaysKey({ url, pageId }: PageAddress): string {
  return `${pageId ?? ''} ${URL.canParse(url) ? new URL(url).origin : ''}`;
}

/** Turns places in a page's scripts into places in the files that they were made from. */
export class Sources {
  /** By `overlaysKey`: the modules that a tab gets in place of the server's, by `moduleKey`. */
  readonly overlays = new Map<string, ReadonlyMap<string, string>>();
  readonly worker = new WorkerCalls<SourcesApi>('sources.worker.js');
  /**
   * What an action should say if its page is broken, or runs older code than the disk has. Neural Link sets this,
   * because it knows the dev servers. It never throws.
   */
  warningFor?: (session: AppSession, call: Pick<Call, 'project' | 'signal'>) => Promise<string | undefined>;
  #hasPins = false;

  /** Keeps the bundles that a tab of Sightline's browser reports, until it loads another document. */
  follow(session: AppSession): void {
    if (session.pageId === undefined) return;
    if (this.#hasPins) this.worker.call('unpinScripts', session.pageId).catch(() => undefined);
    session.on('notification', ({ method, params }) => {
      if (method !== 'bundles_loaded') return;
      const urls = params.urls.filter((url) => !isLibraryUrl(url));
      if (urls.length === 0) return;
      this.#hasPins = true;
      this.worker.call('pinScripts', this.view(pageOf(session)), urls).catch(() => undefined);
    });
  }

  /** The source map of a bundle as the page loaded it. Never throws. */
  async pinnedMapOf(page: PageAddress, url: string): Promise<string | undefined> {
    return this.#hasPins
      ? this.worker.call('pinnedMapOf', this.view(page), url).catch(() => undefined)
      : undefined;
  }

  /** Never throws: a position that cannot be mapped gives undefined. */
  async locate(page: PageAddress, positions: GeneratedPosition[]): Promise<(OriginalPosition | undefined)[]> {
    if (positions.length === 0) return [];
    return this.worker.call('locate', this.view(page), positions).catch(() => positions.map(() => undefined));
  }

  /** Never throws: a frame that cannot be mapped stays as it is. */
  mapStack(page: PageAddress, stack: string): Promise<MappedStack> {
    return this.worker.call('mapStack', this.view(page), stack).catch(() => ({ stack }));
  }

  view(page: PageAddress): PageView {
    return {
      url: page.url,
      pageId: page.pageId,
      overlays: this.overlays.get(overlaysKey(page)) ?? new Map(),
    };
  }

  close(): Promise<void> {
    return this.worker.close();
  }
}
