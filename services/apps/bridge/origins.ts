import { EventEmitter } from 'node:events';
import { isLoopbackOrigin } from '../../base/net/loopback.ts';
import { head } from '../../base/text/text.ts';
import type { Settings } from '../../core/settings/settings.ts';

const MAX_REFUSALS = 20;

export interface RefusedOrigin {
  origin: string;
  appName: string;
  at: number;
  /** False for `null`, the origin of local files and sandboxed frames, which any site can take on. */
  allowable: boolean;
}

/** Which sites may connect an app, and which have tried and may not. */
export class Origins extends EventEmitter<{ changed: [] }> {
  readonly #settings: Settings;
  readonly #refused = new Map<string, RefusedOrigin>();

  constructor(settings: Settings) {
    super();
    this.#settings = settings;
  }

  isAllowed(origin: string): boolean {
    return isLoopbackOrigin(origin) || this.#settings.current.allowedOrigins.includes(origin);
  }

  refused(): RefusedOrigin[] {
    return [...this.#refused.values()].filter(({ origin }) => !this.isAllowed(origin));
  }

  noteRefusal(fullOrigin: string, appName: string): void {
    const origin = head(fullOrigin, 300);
    this.#refused.set(origin, { origin, appName, at: Date.now(), allowable: /^https?:\/\//.test(origin) });
    for (const old of [...this.#refused.keys()].slice(0, -MAX_REFUSALS)) this.#refused.delete(old);
    this.emit('changed');
  }

  allow(origin: string): void {
    this.#settings.save(['allowedOrigins'], [...new Set([...this.#settings.current.allowedOrigins, origin])]);
    this.dismiss(origin);
  }

  dismiss(origin: string): void {
    this.#refused.delete(origin);
    this.emit('changed');
  }
}
