import { loadedScripts } from '../scripts.ts';
import type { DevServerClient } from './dev-server.ts';
import { vite } from './vite/index.ts';

const DEV_SERVERS = [vite];

export function findDevServer(): { server: DevServerClient; script: string } | undefined {
  const scripts = [...loadedScripts().keys()];
  for (const server of DEV_SERVERS) {
    const script = server.findScript(scripts);
    if (script) return { server, script };
  }
  return undefined;
}
