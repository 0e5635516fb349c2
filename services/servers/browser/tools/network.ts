import { isUtf8 } from 'node:buffer';
import { inSlices, nextSlice } from '../../../base/async/slices.ts';
import { tryParseJsonInSteps } from '../../../base/json/json-parser.ts';
import { isTooDeep } from '../../../base/json/json.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { hasFailed } from '../action-recorder.ts';
import { checkMocks } from '../page/emulation.ts';
import { askForMocks } from '../page/mock-effects.ts';
import type { LoggedRequest } from '../page/network-log.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { pageFor, visit } from './visit.ts';

const MODEL_FRAMES = 50;

export function networkTools(pages: Pages) {
  return {
    list_network_requests(args, call) {
      const { url = '', type, failedOnly, before, limit } = args;
      const numberOf = (requestId: string): number => Number(requestId.slice(1));
      const { network } = pageFor(pages, args, call);
      const matching = network
        .list()
        .map(({ summary }) => summary)
        .filter((request) => request.url.includes(url) && (!type || request.type === type.toLowerCase()))
        .filter(
          (request) =>
            (!failedOnly || hasFailed(request)) &&
            (!before || numberOf(request.requestId) < numberOf(before)),
        );
      const requests = matching.slice(-limit).map((request) => ({
        ...request,
        url: clip(request.url, call.maxTokens === Infinity ? Infinity : 300),
      }));
      const earlier = matching.length - requests.length;
      const more =
        earlier > 0 ? `${earlier} earlier: pass before: "${requests[0]?.requestId ?? ''}".` : undefined;
      return { total: matching.length, requests, more, omitted: network.dropped || undefined };
    },
    async get_network_request(args, call) {
      const page = pageFor(pages, args, call);
      const request = page.network.find(args.requestId);
      if (!request) {
        throw new ToolError(
          'NOT_FOUND',
          `This page has no request ${clip(args.requestId, 40)}.`,
          'list_network_requests gives those that are kept.',
        );
      }
      const { summary, requestHeaders, responseHeaders, droppedFrames } = request;
      if (summary.type !== 'websocket' && summary.type !== 'eventsource') {
        return { ...summary, requestHeaders, responseHeaders, ...(await bodiesOf(page, request)) };
      }
      const kept = page.network.framesOf(request);
      const frames = [];
      for (const frame of call.maxTokens === Infinity ? kept : kept.slice(-MODEL_FRAMES)) {
        if (frames.push({ ...frame, data: await valueOf(frame.data) }) % MODEL_FRAMES === 0)
          await nextSlice();
      }
      const missing = droppedFrames + kept.length - frames.length;
      return {
        ...summary,
        responseHeaders,
        frames,
        note: missing > 0 ? `${missing} earlier frames are left out.` : undefined,
      };
    },
    emulate: {
      preview: ({ pageId, ...wanted }) => ({
        kind: 'text',
        subject: 'Emulate',
        text: JSON.stringify(wanted, null, 2),
      }),
      async run({ pageId, reset, ...wanted }, call) {
        const { page } = await visit(pages, { pageId }, call);
        const next = { ...(!reset && page.emulation.current), ...wanted };
        checkMocks(next);
        await askForMocks(wanted.mocks ?? [], page.origins, call);
        const { permissions = [], geolocation } = next;
        if (reset || wanted.permissions || wanted.geolocation)
          await page.permissions.grant(geolocation ? [...permissions, 'geolocation'] : permissions, call);
        await page.health.bound(page.emulation.set(next));
        // The page learns of a new size or colour scheme with its next frame.
        await page.frames.requireMain().call('drawn');
        page.emit('changed');
        const { mocks, ...emulating } = page.emulation.current;
        return {
          emulating: {
            ...emulating,
            mocks: mocks?.map(({ url, method, status }) => ({ url, method, status })),
            permissionsFor: page.permissions.origin,
          },
          note: caveatsOf(page),
        };
      },
    },
  } satisfies Partial<Handlers<'browser'>>;
}

function caveatsOf({ emulation: { current, hasServiceWorker }, isBorrowed }: Page): string | undefined {
  const caveats = [
    isBorrowed &&
      hasServiceWorker &&
      (current.network ?? 'online') !== 'online' &&
      "The network setting does not hold for the service worker, which also serves other owners' tabs.",
    current.permissions?.includes('geolocation') &&
      !current.geolocation &&
      'The page gets no position until you also give "geolocation".',
    hasServiceWorker &&
      Boolean(current.mocks?.length) &&
      "While there are mocks, the page's requests bypass its service worker.",
  ];
  return caveats.filter(Boolean).join(' ') || undefined;
}

/**
 * Parses a JSON body, because a value costs fewer tokens than its text and its secrets can be
 * masked by key.
 */
async function valueOf(text: string): Promise<unknown> {
  const value = /^\s*[{[]/.test(text.slice(0, 1000)) ? await inSlices(tryParseJsonInSteps(text)) : undefined;
  return value === undefined || isTooDeep(value) ? text : value;
}

async function bodiesOf(
  { health }: Page,
  { cdp, networkId: requestId, summary, hasBody, wasRedirected }: LoggedRequest,
) {
  const read = <Value>(asking: Promise<Value>): Promise<Value | undefined> =>
    health.bound(asking.catch(() => undefined));
  const sent = hasBody ? await read(cdp.send('Network.getRequestPostData', { requestId })) : undefined;
  const requestBody = sent && (await valueOf(sent.postData));
  if (wasRedirected || summary.failure) return { requestBody };
  const received = await read(cdp.send('Network.getResponseBody', { requestId }));
  if (!received) {
    const why = summary.pending
      ? 'has not arrived, or the page has not read it'
      : 'is not kept: it was empty, over 10 MB, or of an earlier document';
    return { requestBody, note: `The body ${why}.` };
  }
  if (!received.base64Encoded) return { requestBody, responseBody: await valueOf(received.body) };
  const bytes = Buffer.from(received.body, 'base64');
  return isUtf8(bytes)
    ? { requestBody, responseBody: await valueOf(bytes.toString()) }
    : { requestBody, note: `The body is ${bytes.length} bytes of binary data.` };
}
