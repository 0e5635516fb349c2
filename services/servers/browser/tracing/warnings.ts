// Mistakes that a trace has seen in the app, which neither an error nor a write would show.
import type { PageWarning } from '../../../../client/tracing/types.ts';
import type { DebugSession } from './debug-session.ts';
import { formatLocation } from './scripts.ts';
import type { StaleHook } from './worker/hook-dependencies.ts';
import type { Write } from './writes.ts';

const MAX_PAGE_WARNINGS = 20;

export interface Warning {
  message: string;
  at?: string;
}

/** Collects the warnings that the page's adapters send, and places each in the app's source. */
export class PageWarnings {
  readonly #session: DebugSession;
  readonly #warnings: PageWarning[] = [];

  constructor(session: DebugSession) {
    this.#session = session;
    session.on('event', (event) => {
      if (event.type === 'warning' && this.#warnings.length < MAX_PAGE_WARNINGS) this.#warnings.push(event);
    });
  }

  report(): Promise<Warning[]> {
    return Promise.all(
      this.#warnings.map(async ({ message, usage }) => ({ message, at: await this.#place(usage) })),
    );
  }

  async #place(usage: PageWarning['usage']): Promise<string | undefined> {
    if (!usage) return undefined;
    const { scripts } = this.#session;
    const location = 'file' in usage ? scripts.locateFile(usage) : (await scripts.locate([usage]))[0];
    return location && formatLocation(location);
  }
}

/** Many effects are meant to run only once, so one that stayed idle counts only if a value that it reads was written. */
export function staleHookWarnings(hooks: StaleHook[], writes: Write[]): Warning[] {
  const written = new Set(writes.flatMap(({ path }) => path?.split('.') ?? []));
  const isWritten = ({ missing }: StaleHook): boolean => missing.some((name) => written.has(name));
  return hooks
    .filter((stale) => !stale.hook.endsWith('Effect') || stale.hasRun || isWritten(stale))
    .toSorted((first, second) => Number(isWritten(second)) - Number(isWritten(first)))
    .map(({ hook, missing, location }) => ({
      message: `This ${hook} ${hook === 'useCallback' ? 'was called' : 'did not run again'}, and its dependencies lack ${missing.join(', ')}, which it reads.`,
      at: formatLocation(location),
    }));
}
