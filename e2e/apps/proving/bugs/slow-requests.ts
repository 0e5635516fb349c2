import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Plugin } from 'vite';

const LONGEST_HOLD_MS = 30_000;
/** The page gets this long to draw the later answer. */
const GAP_MS = 300;

/** Holds a request until a later one for the same path is answered, so that a race ends the same way under any load. */
export function slowRequests(slowUrl: () => string | undefined): Plugin {
  const answers = new EventEmitter();
  return {
    name: 'slow-requests',
    enforce: 'pre',
    configureServer(server) {
      server.middlewares.use(({ url = '' }, response, next) => {
        const [path = ''] = url.split('?');
        if (url !== slowUrl()) {
          response.once('finish', () => answers.emit(path));
          next();
          return;
        }
        void once(answers, path, { signal: AbortSignal.timeout(LONGEST_HOLD_MS) })
          .then(() => sleep(GAP_MS))
          .then(
            () => next(),
            () => next(),
          );
      });
    },
  };
}
