import { cpSync, realpathSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { type AppOptions, serveApp } from '../support/vite-app.ts';

/** Serves a copy of the demo shop, whose coupon field throws at src/pricing.js:18. */
export async function serveShop({ bridgeUrl }: AppOptions = {}) {
  const root = realpathSync(tempFolder());
  cpSync(join(PACKAGE_ROOT, 'resources/demo'), root, { recursive: true });
  symlinkSync(join(PACKAGE_ROOT, 'node_modules'), join(root, 'node_modules'), 'junction');
  const optimizeDeps = { noDiscovery: true, include: ['react', 'react-dom/client', 'zustand'] };
  const config = { root, optimizeDeps, server: { fs: { strict: false } } };
  return { root, ...(await serveApp('react', { bridgeUrl, config })) };
}

export const button = (name: string) => ({ target: { role: 'button', name } });
