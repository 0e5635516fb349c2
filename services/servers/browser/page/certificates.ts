import { isLoopbackOrigin } from '../../../base/net/loopback.ts';
import type { Page } from './page.ts';

/**
 * Decides about a certificate that the browser does not trust. One on loopback is accepted, since nobody can sit
 * between. Elsewhere, only the person can allow it, in `trustedOrigins`.
 */
export function acceptsCertificate({ loading, context }: Page, url: string, error: string): boolean {
  const origin = URL.parse(url.replace(/^wss:/, 'https:'))?.origin ?? '';
  if (isLoopbackOrigin(origin) || context.settings.current.trustedOrigins.includes(origin)) return true;
  if (loading.phase === 'leaving' && URL.parse(loading.destination)?.origin === origin) {
    // The browser may report only that the load was cancelled.
    loading.failure = error;
    context.untrusted.note(origin);
  }
  return false;
}
