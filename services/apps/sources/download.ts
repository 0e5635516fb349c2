import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';
import { fetchFromDevServer } from '../../base/net/dev-server.ts';
import { isLoopbackOrigin } from '../../base/net/loopback.ts';

const TIMEOUT_MS = 15_000;

export interface Download {
  text: string;
  etag?: string;
  /** The `SourceMap` header. */
  mapUrl?: string;
}

/** A page names these URLs, so it must not be able to send the host anywhere that is not its own. */
export function mayDownload(pageUrl: string, url: string): boolean {
  if (!/^https?:/.test(url) || !URL.canParse(url) || !URL.canParse(pageUrl)) return false;
  const isOwn = new URL(url).origin === new URL(pageUrl).origin;
  return isOwn || (isLoopbackOrigin(url) && isLoopbackOrigin(pageUrl));
}

/** Gives `known` back if it still holds, and undefined if the URL cannot be had. */
export async function download(url: string, known?: Download): Promise<Download | undefined> {
  try {
    const response = await fetchFromDevServer(url, {
      headers: known?.etag ? { 'if-none-match': known.etag } : {},
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    if (response.status === 304) return known;
    const { ok, headers, body } = response;
    // A single-page app's server answers any unknown path with its HTML.
    if (!ok || !body || headers.get('content-type')?.includes('html')) {
      await body?.cancel();
      return undefined;
    }
    const text = await new Response(body.pipeThrough(limitTo(MAX_MESSAGE_BYTES))).text();
    if (text === known?.text) return known;
    return { text, etag: headers.get('etag') ?? undefined, mapUrl: headers.get('sourcemap') ?? undefined };
  } catch {
    return undefined;
  }
}

/** What a server answers in place of a script. Undefined if it gives no answer at all. */
export async function downloadErrorPage(url: string): Promise<{ status: number; text: string } | undefined> {
  try {
    const { status, body } = await fetchFromDevServer(url, {
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return { status, text: await new Response(body?.pipeThrough(limitTo(MAX_MESSAGE_BYTES))).text() };
  } catch {
    return undefined;
  }
}

function limitTo(maxBytes: number): TransformStream<Uint8Array, Uint8Array> {
  let bytes = 0;
  return new TransformStream({
    transform(chunk, controller) {
      bytes += chunk.length;
      if (bytes > maxBytes) controller.error(new RangeError('The download is too large.'));
      else controller.enqueue(chunk);
    },
  });
}
