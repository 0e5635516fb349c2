import type { Client } from '../core/client.ts';
import type { Detail } from '../page/types.ts';
import type { SimulatedEvent } from './simulate.ts';

interface Simulation {
  events: SimulatedEvent[];
  runId?: string;
  detail?: Detail;
}

/**
 * Simulates input in the developer's own browser, where the host cannot send real input. The code
 * loads on first use.
 */
export function interactionMethods({ components }: Client) {
  const runs = new Map<string, AbortController>();
  return {
    async simulate_event({ events, runId = '', detail = 'full' }: Simulation) {
      const run = new AbortController();
      runs.set(runId, run);
      try {
        return await (await import('./simulate.ts')).simulate(components, events, run.signal, detail);
      } finally {
        runs.delete(runId);
      }
    },
    stop_events: ({ runId }: { runId: string }) => runs.get(runId)?.abort(),
  };
}
