import { EventEmitter } from 'node:events';
import { trustedOrigins } from '../../base/net/dev-server.ts';
import type { Settings } from '../../core/settings/settings.ts';

const MAX_LISTED = 5;

/** The sites that did not open because of their certificates, for the person to decide about. */
export class UntrustedOrigins extends EventEmitter<{ changed: [] }> {
  readonly #settings: Settings;
  #origins: string[] = [];

  constructor(settings: Settings) {
    super();
    this.#settings = settings;
    const share = (): void =>
      trustedOrigins.replace(settings.current.trustedOrigins.map((origin) => [origin, true]));
    settings.on('changed', share);
    share();
  }

  list(): string[] {
    return this.#origins;
  }

  note(origin: string): void {
    this.#origins = [...new Set([...this.#origins, origin])].slice(-MAX_LISTED);
    this.emit('changed');
  }

  trust(origin: string): void {
    this.#settings.save(['trustedOrigins'], [...new Set([...this.#settings.current.trustedOrigins, origin])]);
    this.dismiss(origin);
  }

  dismiss(origin: string): void {
    this.#origins = this.#origins.filter((other) => other !== origin);
    this.emit('changed');
  }
}
