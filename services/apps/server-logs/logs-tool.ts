import { clip, plural } from '../../base/text/text.ts';
import { fitItems, NOTE_TOKENS, tokensOf } from '../../base/text/token-budget.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { Args, Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { entriesOf } from './entries.ts';
import { ErrorPlaces } from './error-places.ts';
import type { ServerLogs } from './server-logs.ts';

type Logs = Result<'host', 'get_server_logs'>;
type Shown = Logs['entries'][number];

/** A model gets this many frames of each stack. */
const BRIEF_FRAMES = 5;

/** The newest entries that match, and for a model as many of them as fit. */
export async function getServerLogs(
  { serverLogs, secrets }: { serverLogs: ServerLogs; secrets: Secrets },
  { filter = '', type, since = 0, before = Infinity, limit = Infinity }: Args<'host', 'get_server_logs'>,
  { project, maxTokens, detail }: Call,
): Promise<Logs> {
  const { runs } = serverLogs;
  if (runs.length === 0) {
    throw new ToolError(
      'UNAVAILABLE',
      "No server's output is joined to Sightline, so its logs are unknown.",
      'Start the dev server as "sightline run -- COMMAND", such as "sightline run -- npm run dev".',
    );
  }
  const areComplete = await Promise.all(runs.map((run) => run.flush()));
  const all = runs.flatMap(({ lines, folder }, server) => {
    const places = new ErrorPlaces(folder, project);
    return entriesOf(lines)
      .filter((entry) => entry.seq > since && entry.seq < before && (type ?? entry.type) === entry.type)
      .map((entry): Shown => ({
        seq: entry.seq,
        server: runs.length > 1 ? server : undefined,
        type: entry.type,
        timestamp: entry.timestamp,
        message: entry.text.join('\n'),
        at: entry.type === 'log' ? undefined : places.of(entry),
        stack: entry.frames.join('\n') || undefined,
      }));
  });
  // The filter sees masked text, or a search letter by letter would spell out a secret.
  const sought = filter.toLowerCase();
  const matches = (await secrets.maskInSlices(all))
    .filter(({ message, stack = '' }) => `${message}\n${stack}`.toLowerCase().includes(sought))
    .sort((first, second) => second.seq - first.seq);

  const servers = runs.map(({ command, folder, status }) => ({ command, folder, status }));
  const asked = matches
    .slice(0, limit)
    .map((entry) => (detail === 'brief' ? briefly(entry, maxTokens) : entry));
  const entries = fitItems(asked, maxTokens, 2 * NOTE_TOKENS + tokensOf(servers)).reverse();
  const older = matches.length - entries.length;
  const lost = runs.reduce(
    (sum, { dropped }) => sum + (dropped.beforeSeq > since + 1 ? dropped.count : 0),
    0,
  );
  const notes = [
    older > 0 &&
      `Left out: ${plural(older, 'older entry', 'older entries')}. Pass before: ${entries[0]?.seq}, or a filter.`,
    lost > 0 && `No longer kept: ${plural(lost, 'line')}.`,
    areComplete.includes(false) && 'The newest output did not arrive in time.',
  ];
  return { servers, entries, note: notes.filter(Boolean).join(' ') || undefined };
}

function briefly({ message, stack, ...entry }: Shown, maxTokens: number): Shown {
  const frames = stack?.split('\n') ?? [];
  const more = frames.splice(BRIEF_FRAMES).length;
  if (more > 0) frames.push(`… ${plural(more, 'more frame')}`);
  return {
    ...entry,
    message: clip(message, maxTokens),
    stack: stack && clip(frames.join('\n'), maxTokens / 2),
  };
}
