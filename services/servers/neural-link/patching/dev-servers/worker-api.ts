import { viteWorkerApi } from './vite/worker-api.ts';

/** The dev servers' parsing and compiling, which runs in `code.worker.ts` so that it cannot block the host. */
export const devServerWorkerApi = { ...viteWorkerApi };
