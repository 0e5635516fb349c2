import { WorkerCalls } from '../../base/async/worker-calls.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { AppSession } from '../bridge/app-session.ts';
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
    return { url: page.url, overlays: this.overlays.get(overlaysKey(page)) ?? new Map() };
  }

  close(): Promise<void> {
    return this.worker.close();
  }
}
