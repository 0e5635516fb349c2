import type { Protocol } from 'devtools-protocol';
import type { Cdp } from '../cdp.ts';
import type { NetworkLog } from '../page/network-log.ts';
import type { PlacedWrite } from './writes.ts';

const MAX_RESPONSES = 50;

type Response = Protocol.Network.ResponseReceivedExtraInfoEvent;

/** The cookies that responses set during a trace. Values are left out, since any cookie may be a session. */
export class ResponseCookies {
  readonly #cdp: Cdp;
  readonly #responses: Response[] = [];

  constructor(cdp: Cdp) {
    this.#cdp = cdp.on('Network.responseReceivedExtraInfo', this.#note);
  }

  stop(): void {
    this.#cdp.off('Network.responseReceivedExtraInfo', this.#note);
  }

  report(network: NetworkLog): PlacedWrite[] {
    return this.#responses.flatMap((response) => {
      const request = network.list().find(({ networkId }) => networkId === response.requestId)?.summary;
      const path = URL.parse(request?.url ?? '')?.pathname;
      return linesOf(response).map((line) => {
        const [pair = '', ...attributes] = line.split(';').map((part) => part.trim());
        const refusal = response.blockedCookies.find(({ cookieLine }) => cookieLine === line)?.blockedReasons;
        const hasPath = attributes.some((attribute) => /^path\s*=\s*\//i.test(attribute));
        const notes = [
          attributes.length > 0 && `Attributes: ${attributes.join('; ')}.`,
          !hasPath &&
            path &&
            `It has no Path, so it applies to the request's folder, ${path.slice(0, path.lastIndexOf('/')) || '/'}.`,
          refusal && `The browser refused it: ${refusal.join(', ')}.`,
        ];
        const via = request ? `the response to ${request.method} ${path}` : 'a response';
        const name = pair.includes('=') ? pair.slice(0, pair.indexOf('=')) : '';
        const note = notes.filter(Boolean).join(' ') || undefined;
        return { write: { in: 'cookie', path: name, note, via }, isBackground: false };
      });
    });
  }

  readonly #note = (response: Response): void => {
    if (linesOf(response).length > 0 && this.#responses.length < MAX_RESPONSES)
      this.#responses.push(response);
  };
}

function linesOf({ headers }: Response): string[] {
  return Object.entries(headers).flatMap(([name, value]) =>
    /^set-cookie$/i.test(name) ? value.split('\n') : [],
  );
}
