import { loadedScripts } from '../scripts.ts';
import { angular } from './angular/index.ts';
import type { DevServerClient } from './dev-server.ts';
import { next } from './next/index.ts';
import { rsbuild } from './rsbuild/index.ts';
import { vite } from './vite/index.ts';

/** Angular's dev server is built on Vite, so it is asked first. */
const DEV_SERVERS = [angular, vite, next, rsbuild];

export function watchForDevServers(onFound: () => void): void {
  for (const server of DEV_SERVERS) server.install?.(onFound);
}

export function findDevServer(): { server: DevServerClient; address: string } | undefined {
  const scripts = [...loadedScripts().keys()];
  for (const server of DEV_SERVERS) {
    const address = server.findAddress(scripts);
    if (address) return { server, address };
  }
  return undefined;
}
