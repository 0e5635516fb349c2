import type { DevServer } from './dev-server.ts';
import { vite } from './vite/index.ts';

const DEV_SERVERS = [vite];

export function findDevServer(pageUrl: string, scripts: string[]): DevServer | undefined {
  return DEV_SERVERS.map((kind) => kind.detect(pageUrl, scripts)).find(Boolean);
}
