import { shorten } from '../tree.ts';
import { schedule } from '../work/work.ts';
import { followEvents, onConstruct, wrap } from '../work/wrap.ts';
import { OUTCOME_WAIT, teller } from './notices.ts';

/** Reports the sockets and event streams that an action opens or closes. */
export function followConnections(isInAction: () => boolean): void {
  for (const [className, noun] of [
    ['WebSocket', 'A WebSocket'],
    ['EventSource', 'An event stream'],
  ] as const) {
    const nameOf = ({ url }: { url: string }): string => `${noun} to ${shorten(url, 200)}`;
    onConstruct(className, (connection) => {
      const step = isInAction()
        ? schedule(() => ({ ...OUTCOME_WAIT, label: nameOf(connection) }))
        : undefined;
      if (!step) return;
      const tell = teller();
      const waiting = new AbortController();
      for (const [type, outcome] of Object.entries({ open: 'opened', error: 'failed to open' })) {
        const onOutcome = (): void => {
          tell(`${nameOf(connection)} ${outcome}.`);
          waiting.abort();
        };
        connection.addEventListener(type, onOutcome, { signal: waiting.signal });
      }
      followEvents(connection, step, [], ['open', 'error']);
    });
    wrap<WebSocket | EventSource>(globalThis[className].prototype, 'close', (proceed, args, connection) => {
      const wasOpen = connection.readyState === connection.OPEN;
      const result = proceed(args);
      if (wasOpen && isInAction()) teller()(`${nameOf(connection)} was closed.`);
      return result;
    });
  }
}
