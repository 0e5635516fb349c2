import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { entriesOf } from '../services/apps/server-logs/entries.ts';
import { ErrorPlaces } from '../services/apps/server-logs/error-places.ts';
import type { ServerRun } from '../services/apps/server-logs/server-run.ts';
import type { Host } from '../services/host/host.ts';

/** An error and its stack arrive within this time, and are shown as one line. */
const GATHER_MS = 200;

/** Puts the output of each command under `sightline run` into the Console, beside the browser's lines. */
export function showServerLines({ serverLogs, bridge }: Host): void {
  const streams = new WeakMap<ServerRun, { id: string; through: number }>();
  const due = new Set<ServerRun>();

  function streamOf(run: ServerRun) {
    const known = streams.get(run);
    if (known) return known;
    const [id, appName] = [randomUUID(), `${basename(run.folder)} (server)`];
    bridge.console.open({ id, appName, placement: { tabs: [], isCertain: true }, place: { app: appName } });
    const stream = { id, through: 0 };
    streams.set(run, stream);
    return stream;
  }

  function show(run: ServerRun): void {
    due.delete(run);
    const stream = streamOf(run);
    const places = new ErrorPlaces(run.folder, run.folder);
    for (const entry of entriesOf(run.lines.filter(({ seq }) => seq > stream.through))) {
      const {
        type,
        timestamp,
        text: [first = '', ...rest],
        frames,
      } = entry;
      const place = type === 'log' ? undefined : places.of(entry);
      const message = [place ? `${first} (${place})` : first, ...rest, ...frames].join('\n');
      if (message.trim()) bridge.console.add(stream.id, { type, timestamp, message }, 'server');
    }
    stream.through = run.lines.at(-1)?.seq ?? stream.through;
    if (!run.isConnected) bridge.console.close(stream.id);
  }

  function showSoon(run: ServerRun): void {
    if (!due.has(run)) setTimeout(show, GATHER_MS, run).unref();
    due.add(run);
  }

  serverLogs.on('changed', showSoon);
  serverLogs.runs.forEach(showSoon);
}
