import { type Channel, toolsOf } from './tools.ts';

export type ServiceTable = Record<string, Record<string, (...args: never[]) => unknown>>;

/** The services under Neo's names, for the SDK and for scripts alike. */
export function createServices(channel: Channel) {
  const { ready } = channel;
  const link = toolsOf(channel, 'neural-link');
  return { NeuralLink_HealthService: { ready, healthcheck: link.healthcheck } };
}
