import type { Protocol } from 'devtools-protocol';
import { basicAuthorization, signIns } from '../../../base/net/dev-server.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Cdp } from '../cdp.ts';
import type { Page } from './page.ts';

export const SIGN_IN = 'authentication';

export interface Login {
  username: string;
  password: string;
}

interface Challenge {
  cdp: Cdp;
  event: Protocol.Fetch.AuthRequiredEvent;
}

/** Shows a server's demand for a name and a password as a dialog, which the person or the tab's agent answers. */
export class SignIn {
  readonly #page: Page;
  /** The requests that wait for the answer. They all have the same challenge. */
  #waiting: Challenge[] = [];
  #answeredRequest?: string;

  constructor(page: Page) {
    this.#page = page;
    // A navigation that has moved on has dropped its request.
    page.cdp.on('Network.loadingFailed', ({ type }) => type === 'Document' && this.answer(undefined));
  }

  follow(cdp: Cdp): void {
    cdp.on('Fetch.authRequired', (event) => {
      // Other requests are reported only while a mock or a patch holds them, which must not change their outcome.
      if (event.resourceType === 'Document') this.#ask({ cdp, event });
      else respond({ cdp, event }, undefined);
    });
  }

  /** Without a login, the server's own refusal is shown. */
  answer(login: Login | undefined): void {
    const challenges = this.#waiting.splice(0);
    const [first] = challenges;
    if (!first) return;
    const { source, origin, scheme } = first.event.authChallenge;
    if (login) {
      const authorization = basicAuthorization(login.username, login.password);
      const { secrets } = this.#page.context;
      secrets.remember(`${login.username}:${login.password}`);
      secrets.remember(authorization.replace('Basic ', ''));
      if (source !== 'Proxy' && scheme === 'basic') signIns.set(origin, authorization);
    }
    this.#answeredRequest = first.event.requestId;
    for (const challenge of challenges) respond(challenge, login);
    this.#page.health.setDialog(undefined);
  }

  #ask(challenge: Challenge): void {
    const { requestId, authChallenge } = challenge.event;
    const { source, origin, realm } = authChallenge;
    const open = this.#waiting[0]?.event.authChallenge;
    const isSame = open?.origin === origin && open.realm === realm && open.source === source;
    if (isSame) this.#waiting.push(challenge);
    else if (this.#page.health.dialog) respond(challenge, undefined);
    else {
      this.#waiting = [challenge];
      const who = `${source === 'Proxy' ? 'The proxy ' : ''}${origin}`;
      const what = requestId === this.#answeredRequest ? 'refused that sign-in, and asks again' : 'asks';
      const message = `${who} ${what} for a user name and a password${realm ? ` (${clip(realm, 100)})` : ''}.`;
      this.#page.health.setDialog({ type: SIGN_IN, message });
    }
  }
}

export function parseLogin(text = ''): Login {
  const colon = text.indexOf(':');
  if (colon !== -1) return { username: text.slice(0, colon), password: text.slice(colon + 1) };
  throw new ToolError(
    'INVALID_ARGUMENT',
    'This dialog takes its text as "user:password".',
    'Pass that, or let the person sign in from the Browser panel.',
  );
}

function respond({ cdp, event: { requestId } }: Challenge, login: Login | undefined): void {
  cdp.post('Fetch.continueWithAuth', {
    requestId,
    authChallengeResponse: login ? { response: 'ProvideCredentials', ...login } : { response: 'CancelAuth' },
  });
}
