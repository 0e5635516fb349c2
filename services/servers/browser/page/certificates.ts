import { isLoopbackOrigin } from '../../../base/net/loopback.ts';
import type { Page } from './page.ts';

/**
 * Decides about each certificate that the browser does not trust. One on loopback is accepted, since nobody can
 * sit between. Elsewhere, only the person can allow it, in `trustedOrigins`.
 */
export function followCertificates(page: Page): void {
  const { cdp, loading, context } = page;
  cdp.on('Security.certificateError', ({ eventId, errorType, requestURL }) => {
    const origin = URL.parse(requestURL.replace(/^wss:/, 'https:'))?.origin ?? '';
    const isTrusted = isLoopbackOrigin(origin) || context.settings.current.trustedOrigins.includes(origin);
    if (!isTrusted && loading.phase === 'leaving' && URL.parse(loading.destination)?.origin === origin) {
      // The browser would report only that the load was cancelled.
      loading.failure = errorType;
      context.untrusted.note(origin);
    }
    cdp.post('Security.handleCertificateError', { eventId, action: isTrusted ? 'continue' : 'cancel' });
  });
  // The command that replaces these can only ignore the errors of every site at once.
  cdp.post('Security.enable');
  cdp.post('Security.setOverrideCertificateErrors', { override: true });
}
