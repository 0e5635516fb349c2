import type { Agent } from '../../core/agents/agent.ts';
import type { Bridge } from './bridge.ts';
import type { ConsoleLine } from './console-log.ts';

const MAX_HELD_LINES = 1000;

/** Passes on each new console line that the agent may read, until the returned function is called. */
export function followConsoleAs(
  agent: Agent,
  { console: log, sessions }: Bridge,
  send: (line: ConsoleLine) => void,
): () => void {
  // An app logs its first lines before it is known whether it runs in somebody's tab.
  const held: ConsoleLine[] = [];
  const onLine = (line: ConsoleLine): void => {
    if (log.isVisibleTo(agent, line)) send(line);
    else if (!log.isPlaced(line) && held.push(line) > MAX_HELD_LINES) held.shift();
  };
  const onPlaced = (): void => held.splice(0).forEach(onLine);
  log.setMaxListeners(0).on('line', onLine);
  sessions.on('placed', onPlaced);
  return () => {
    log.off('line', onLine);
    sessions.off('placed', onPlaced);
  };
}
