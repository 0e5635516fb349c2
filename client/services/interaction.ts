import type { Client } from '../core/client.ts';
import type { SimulatedEvent } from './simulate.ts';

/** Input for the developer's own browser, where the host has no mouse or keyboard. It loads on first use. */
export function interactionMethods({ components }: Client) {
  return {
    simulate_event: async ({ events }: { events: SimulatedEvent[] }) =>
      (await import('./simulate.ts')).simulate(components, events),
  };
}
