import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/labels.tsx';
import { attempt } from '../../ui/toasts.ts';

/** These belong to no tab, because a tab that fails to open is closed. */
export function CertificateNotices() {
  const origins = useFeed('browser.untrusted') ?? [];
  return (
    <div className="browser-notices">
      {origins.map((origin) => (
        <Notice
          key={origin}
          tone="warn"
          actions={
            <>
              <Button onClick={() => attempt(invoke('browser.dismissOrigin', origin))}>Dismiss</Button>
              <Button onClick={() => attempt(invoke('browser.trustOrigin', origin))}>Trust</Button>
            </>
          }
        >
          The certificate of {origin} cannot be verified. If you trust the site, it opens with any
          certificate.
        </Notice>
      ))}
    </div>
  );
}
