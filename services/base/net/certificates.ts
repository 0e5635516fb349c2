import { existsSync, readFileSync } from 'node:fs';
import tls from 'node:tls';

/** Where Debian, Fedora, SUSE and Alpine keep the system's authorities. */
const BUNDLES = [
  '/etc/ssl/certs/ca-certificates.crt',
  '/etc/pki/tls/certs/ca-bundle.crt',
  '/etc/ssl/ca-bundle.pem',
  '/etc/ssl/cert.pem',
];

/** The files of authorities that the environment names. */
export function authorityFiles(env = process.env): string[] {
  return [env.NODE_EXTRA_CA_CERTS, env.SSL_CERT_FILE].flatMap((file) => file || []);
}

/**
 * Returns Node's own authorities, the system's, and those in `authorityFiles`, as PEM. Node itself ignores the
 * system's, and reads NODE_EXTRA_CA_CERTS only if it was set before the process began.
 */
export function trustedAuthorities(env = process.env): string[] {
  // Node has this from 22.15. It also reads the macOS keychain and the Windows store.
  const { getCACertificates } = tls as { getCACertificates?: (type: 'system') => string[] };
  const files = [...authorityFiles(env), BUNDLES.find((file) => existsSync(file))];
  const fromFiles = files.flatMap((file) => (file ? certificatesIn(file) : []));
  return [...new Set([...tls.rootCertificates, ...(getCACertificates?.('system') ?? []), ...fromFiles])];
}

function certificatesIn(file: string): string[] {
  try {
    return (
      readFileSync(file, 'utf8').match(/-----BEGIN CERTIFICATE-----[^-]+-----END CERTIFICATE-----/g) ?? []
    );
  } catch {
    // As in Node, a file that cannot be read adds nothing. A request that needed it says which variable to check.
    return [];
  }
}
