import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Sessions } from './sessions.ts';

/** Sightline's client reports what the page's password fields hold, before any reply that could contain it. */
export function watchPasswordFields(sessions: Sessions, secrets: Secrets): void {
  sessions.on('connected', (session) => {
    session.on('notification', ({ method, params }) => {
      if (method !== 'secret_values') return;
      for (const value of params.values) secrets.remember(value);
    });
  });
}
