import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { Secrets } from '../../../core/secrets/secrets.ts';
import { NeoApp } from './app.ts';

/** How long an app is trusted to have no password field, so that a burst of reads does not pay for looking. */
const TRUST_MS = 250;
const ANSWER_WAIT_MS = 2000;

/** Neo.mjs's client gives a password like any other value, so the host has to learn which values to mask. */
export class Passwords {
  readonly #secrets: Secrets;
  readonly #looks = new WeakMap<AppSession, { done: Promise<void>; validUntil: number }>();

  constructor(secrets: Secrets) {
    this.#secrets = secrets;
  }

  learn(session: AppSession): Promise<void> {
    const last = this.#looks.get(session);
    if (last && performance.now() < last.validUntil) return last.done;
    const look = {
      validUntil: Infinity,
      done: this.#rememberAll(session).then((hasFields) => {
        look.validUntil = hasFields ? 0 : performance.now() + TRUST_MS;
      }),
    };
    this.#looks.set(session, look);
    return look.done;
  }

  async #rememberAll(session: AppSession): Promise<boolean> {
    const app = new NeoApp({ session, signal: AbortSignal.timeout(ANSWER_WAIT_MS) });
    // The console of an app that no longer answers must stay readable.
    const fields = await app.query({ inputType: 'password' }, ['value']).catch(() => []);
    for (const { properties } of fields) {
      if (typeof properties.value === 'string') this.#secrets.remember(properties.value);
    }
    return fields.length > 0;
  }
}
