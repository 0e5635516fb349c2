import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { trustedAuthorities } from '../base/net/certificates.ts';
import { proxySettings } from '../base/net/proxy.ts';

const TIMEOUT_MS = 10 * 60_000;

export function electronPackage(): string {
  return dirname(createRequire(import.meta.url).resolve('electron/package.json'));
}

/**
 * Runs Electron's own installer, and returns its error if it fails. Left alone, it would ignore the proxy variables
 * and the system's certificates.
 */
export function downloadElectron(): string | undefined {
  const folder = mkdtempSync(join(tmpdir(), 'sightline-'));
  const authorities = join(folder, 'authorities.pem');
  const { httpProxy, httpsProxy, noProxy } = proxySettings();
  const proxy = {
    ELECTRON_GET_USE_PROXY: '1',
    http_proxy: httpProxy,
    https_proxy: httpsProxy,
    no_proxy: noProxy,
  };
  try {
    writeFileSync(authorities, trustedAuthorities().join('\n'));
    execFileSync(process.execPath, [join(electronPackage(), 'install.js')], {
      env: { ...process.env, ...(httpsProxy && proxy), NODE_EXTRA_CA_CERTS: authorities },
      stdio: ['ignore', 'ignore', 'pipe'],
      timeout: TIMEOUT_MS,
    });
    return undefined;
  } catch (error) {
    return /^\w*Error.*/m.exec(String((error as { stderr?: Buffer }).stderr))?.[0] ?? 'no reason given';
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
