import { clip, plural } from '../../base/text/text.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { entriesOf } from './entries.ts';
import { ErrorPlaces } from './error-places.ts';
import type { ServerLogs } from './server-logs.ts';

const LIMITS = { brief: { errors: 3, length: 300 }, full: { errors: 20, length: 4000 } };
const NO_PLACE = "unknown: no frame of its stack is in the app's source";
/** Next.js repeats the page's own errors in its output, under this mark. */
const FROM_BROWSER = '[browser] ';
const CODE_FRAME = /^[>› ]{0,10}(?:\d+ )?[|│]/;

export interface ServerError {
  message: string;
  at: string;
  count?: number;
}

interface Action {
  /** In milliseconds since 1970. */
  startedAt: number;
  /** The addresses that the page requested during the action. */
  urls: string[];
}

/** The errors that the servers behind an action's requests have printed since the action began. */
export async function serverErrorsOf(
  { serverLogs, secrets }: { serverLogs: ServerLogs; secrets: Secrets },
  { startedAt, urls }: Action,
  { project, detail }: Pick<Call, 'project' | 'detail'>,
): Promise<{ serverErrors?: ServerError[]; note?: string }> {
  const runs = serverLogs.behind(urls, project);
  // A response can reach the page before the error that was printed ahead of it reaches the host.
  const areComplete = await Promise.all(runs.map((run) => run.flush()));
  const found = new Map<string, ServerError>();
  for (const { lines, folder } of runs) {
    const places = new ErrorPlaces(folder, project);
    for (const entry of entriesOf(lines.filter(({ at }) => at >= startedAt))) {
      if (entry.type !== 'error' || entry.text[0]?.includes(FROM_BROWSER)) continue;
      const codeAt = entry.text.findIndex((line) => CODE_FRAME.test(line));
      const text = codeAt > 0 ? entry.text.slice(0, codeAt) : entry.text;
      const error = { message: text.join('\n').trim(), at: places.of(entry) ?? NO_PLACE };
      const known = found.get(error.message + error.at);
      if (known) known.count = (known.count ?? 1) + 1;
      else found.set(error.message + error.at, error);
    }
  }

  const limits = LIMITS[detail];
  const more = found.size - limits.errors;
  const placedFirst = [...found.values()].sort(
    (a, b) => Number(a.at === NO_PLACE) - Number(b.at === NO_PLACE),
  );
  // Masking comes first, because a secret that is cut in two would no longer be recognised.
  const shown = await secrets.maskInSlices(placedFirst.slice(0, limits.errors));
  const notes = [
    more > 0 && `get_server_logs has ${plural(more, 'more server error')}.`,
    areComplete.includes(false) && "The server's output did not arrive in time, so its errors are unknown.",
  ];
  return {
    serverErrors:
      shown.length > 0
        ? shown.map((error) => ({ ...error, message: clip(error.message, limits.length) }))
        : undefined,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}
