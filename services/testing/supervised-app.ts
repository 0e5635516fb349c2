import { onTestFinished } from 'vitest';
import { startAttendedHost } from './attended-host.ts';
import { connectHttp } from './mcp-client.ts';
import { connectApp } from './scripted-app.ts';

/** A call with the effect `code`, which the scripted app answers with `label`. */
export const risky = (label = 'done') => ({ id: 'cart', method: 'clear', args: [label] });

/** A host with a person, one scripted app and the agent `ada`, for the length of a test. */
export async function supervisedApp(config: object = {}, appOptions: Parameters<typeof connectApp>[1] = {}) {
  const host = await startAttendedHost(config);
  const app = await connectApp(host, appOptions);
  const agent = await connectHttp(host, { name: 'ada' });
  onTestFinished(async () => {
    await agent.close();
    await host.close();
  });
  const methodCalls = () => app.requests.filter(({ method }) => method === 'call_method');
  return { host, app, agent, methodCalls };
}
