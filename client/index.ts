import { start } from './start.ts';

// A server-side render imports this too.
if (typeof document !== 'undefined') {
  start(async (client) => (await import('./services/services.ts')).installServices(client));
}
