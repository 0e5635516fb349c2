import type { ConsoleLine } from '../../services/apps/bridge/console-log.ts';
import { pageOf } from '../../services/apps/sources/sources.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

const MAX_BATCH = 5000;

export interface ConsoleFilter {
  levels?: ConsoleLine['type'][];
  sessionId?: string;
  text: string;
}

/**
 * The window pulls lines when it is ready for more, so that a flood cannot build up an IPC queue.
 */
export function consoleFeature({ host: { bridge, secrets, sources } }: WindowContext) {
  let newest = 0;
  bridge.console.on('line', ({ seq }) => (newest = seq));

  return {
    methods: {
      /** Maps a stack to the app's original files, if its session is still connected. */
      async mapStack(sessionId: string, stack: string): Promise<string> {
        const session = bridge.sessions.find(sessionId);
        return session ? (await sources.mapStack(pageOf(session), stack)).stack : stack;
      },
      async read({ levels, sessionId, text }: ConsoleFilter, after: number) {
        const source = sessionId === undefined ? bridge.console.all() : bridge.console.read(sessionId)?.lines;
        const sought = text.toLowerCase();
        const lines = (source ?? []).filter(
          ({ seq, type, message }) =>
            seq > after && (levels?.includes(type) ?? true) && message.toLowerCase().includes(sought),
        );
        const through = Math.max(newest, lines.at(-1)?.seq ?? 0);
        return { lines: await secrets.maskInSlices(lines.slice(-MAX_BATCH)), through };
      },
    },
    feeds: { newest: live(() => newest, [bridge.console, 'line']) },
  };
}
