import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';

/** Carries apps' sockets to the bridge, so that they can be dropped without a goodbye. */
export async function layCable(bridgePort: number): Promise<{ url: string; drop(): void; close(): void }> {
  const sockets = new Set<Socket>();
  const server = createServer((app) => {
    const bridge = connect(bridgePort, '127.0.0.1');
    for (const [from, to] of [
      [app, bridge],
      [bridge, app],
    ] as const) {
      sockets.add(from);
      from.on('error', () => from.destroy()).pipe(to);
      from.on('close', () => {
        sockets.delete(from);
        to.destroy();
      });
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}`,
    drop: () => sockets.forEach((socket) => socket.destroy()),
    close: () => void server.close(),
  };
}
