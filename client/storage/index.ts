// The page's side of `manage_storage`. The host runs it in an isolated world, which shares the page's
// storage and none of its objects, so no code of the app runs and the app sees nothing of it.
import { PageError } from '../core/errors.ts';
import { indexedDb } from './indexed-db.ts';
import type { PageArea } from './types.ts';
import { webStorage } from './web-storage.ts';

const MAX_ANSWER_LENGTH = 32 * 1024 * 1024;

const areas = {
  local: webStorage(() => localStorage),
  session: webStorage(() => sessionStorage),
  indexedDB: indexedDb,
};

export type PageAreas = typeof areas;

/** Takes and gives JSON text. `origin` is the one for which the call passed the gate. */
export async function call(origin: string, area: PageArea, method: string, args: string): Promise<string> {
  try {
    if (location.origin !== origin) {
      throw new PageError('CONFLICT', `The tab is no longer at ${origin}.`, 'Go back there, and call again.');
    }
    const run = Reflect.get(areas[area], method) as (...given: unknown[]) => unknown;
    const answer = JSON.stringify({ value: await run(...(JSON.parse(args) as unknown[])) });
    if (answer.length <= MAX_ANSWER_LENGTH) return answer;
    throw new PageError(
      'TOO_LARGE',
      'That is over 32 MB of data. Nothing was changed.',
      'Name one store or key.',
    );
  } catch (error) {
    const { code, message, hint } =
      error instanceof PageError
        ? error
        : {
            code: 'CONFLICT',
            message: `The browser refused: ${String(error)}`,
            hint: 'Check the key and the value.',
          };
    return JSON.stringify({ failure: { code, error: message, hint } });
  }
}
