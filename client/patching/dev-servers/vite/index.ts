import type { DevServerClient } from '../dev-server.ts';
import { findViteScript, listenToVite } from '../vite-client.ts';

export const vite: DevServerClient = {
  findAddress: findViteScript,
  listen: listenToVite,
  failedModuleIn: (message) => /^\[(?:vite|hmr)\] Failed to reload (.+?)\. This could/.exec(message)?.[1],
};
