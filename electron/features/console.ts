import type { ConsoleLine } from '../../services/apps/bridge/console-log.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { showServerLines } from '../server-lines.ts';
import type { Logged, StackMaps } from '../stack-maps.ts';

const MAX_BATCH = 5000;
const MAX_OLDER_ERRORS = 200;

export interface ConsoleFilter {
  levels?: ConsoleLine['type'][];
  sessionId?: string;
  text: string;
}

/** The lines up to `through` that passed this filter have been cleared from the view. */
export interface Clearing extends ConsoleFilter {
  through: number;
}

export type ShownLine = ConsoleLine & { tab: string };

/** The window pulls lines when it is ready for more, so that a flood cannot build up an IPC queue. */
export function consoleFeature({ host }: WindowContext, stacks: StackMaps) {
  const { bridge, secrets } = host;
  const log = bridge.console;
  let newest = 0;
  for (const event of ['line', 'server_line'] as const) log.on(event, ({ seq }) => (newest = seq));
  showServerLines(host);

  function testOf({ levels, sessionId, text }: ConsoleFilter): (line: ConsoleLine) => boolean {
    const sought = text.toLowerCase();
    const mentions = (line: ConsoleLine): boolean =>
      [line.message, line.stack, line.callStack, stacks.peek(line)?.stack].some((part) =>
        part?.toLowerCase().includes(sought),
      );
    return (line) =>
      (levels?.includes(line.type) ?? true) &&
      (sessionId === undefined || log.read(line.sessionId) === log.read(sessionId)) &&
      (sought === '' || mentions(line));
  }

  /** How many lines the host no longer has, of those that the view would reach back to. */
  function countDropped({ levels, sessionId }: ConsoleFilter, clearings: Clearing[]): number {
    const counts = log.dropped(sessionId).flatMap((dropped) =>
      Object.entries(dropped).map(([type, { count, lastSeq }]) => {
        const hasLevel = (filter: Pick<ConsoleFilter, 'levels'>) =>
          filter.levels?.some((one) => one === type) ?? true;
        const isCleared = clearings.some(
          (clearing) =>
            hasLevel(clearing) &&
            clearing.through >= lastSeq &&
            !clearing.text &&
            (clearing.sessionId ?? sessionId) === sessionId,
        );
        return hasLevel({ levels }) && !isCleared ? count : 0;
      }),
    );
    return counts.reduce((sum, count) => sum + count, 0);
  }

  return {
    methods: {
      mapStack: async (line: Logged) => secrets.mask(await stacks.map(line)),
      async read(filter: ConsoleFilter, clearings: Clearing[], after: number) {
        const source = filter.sessionId === undefined ? log.all() : log.read(filter.sessionId)?.lines;
        const passes = testOf(filter);
        const cleared = clearings.map((clearing) => ({ ...clearing, covers: testOf(clearing) }));
        const kept = (source ?? []).filter(
          (line) =>
            passes(line) && !cleared.some(({ through, covers }) => line.seq <= through && covers(line)),
        );
        const matching = kept.filter(({ seq }) => seq > after);
        const olderErrors = matching.slice(0, -MAX_BATCH).filter(({ type }) => type === 'error');
        const lines = [...olderErrors.slice(-MAX_OLDER_ERRORS), ...matching.slice(-MAX_BATCH)].map(
          (line): ShownLine => ({ ...line, tab: log.tabOf(line.sessionId).tab }),
        );
        // From these counts, the view can tell how many lines it does not show.
        const counts = { through: newest, kept: kept.length, dropped: countDropped(filter, clearings) };
        return { ...counts, lines: await secrets.maskInSlices(lines) };
      },
    },
    feeds: { newest: live(() => newest, [log, 'line'], [log, 'server_line']) },
  };
}
