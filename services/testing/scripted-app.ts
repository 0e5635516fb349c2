import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { WebSocket } from 'ws';
import type { HostFile } from '../base/host-file.ts';

interface AppOptions {
  id?: string;
  appName?: string;
  origin?: string;
  /** Overrides what the app says of itself. */
  registration?: object;
  /** Gives the result of each request. By default an instance's only property is its own id. */
  answer?: (method: string, params: any) => unknown;
}

const echo = (method: string, params: any) =>
  method === 'get_instance_properties' ? { properties: { id: params.id } } : { result: params.args?.[0] };

/** An app that speaks the wire protocol and does as it is told, for what no real app would do on demand. */
export async function connectApp({ address }: { address: HostFile }, options: AppOptions = {}) {
  const { id = randomUUID(), appName = 'scripted', origin, registration, answer = echo } = options;
  const socket = new WebSocket(`${address.bridgeUrl}?${new URLSearchParams({ appWorkerId: id, appName })}`, {
    origin,
  });
  const send = (message: object) => socket.send(JSON.stringify({ jsonrpc: '2.0', ...message }));
  const requests: { method: string; params: any }[] = [];

  socket.on('message', async (frame) => {
    const { id, method, params } = JSON.parse(String(frame));
    if (!method) return;
    requests.push({ method, params });
    try {
      send({ id, result: await answer(method, params) });
    } catch (error: any) {
      send({ id, error: { code: -32000, message: error.message, data: { code: error.code } } });
    }
  });
  await once(socket, 'open');
  const capabilities = ['get_instance_properties', 'call_method'];
  send({
    method: 'register',
    params: { appWorkerId: id, environment: 'test', framework: 'dom', capabilities, ...registration },
  });
  // The pong follows the frames before it, so the host has the registration by then.
  socket.ping();
  await once(socket, 'pong');
  return { id, socket, send, requests, close: () => socket.close() };
}
