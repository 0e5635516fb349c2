import { Client } from './core/client.ts';
import { captureConsole } from './core/console.ts';
import { connect, shouldStart } from './core/link.ts';

export function start(): void {
  if (!shouldStart()) return;
  const client = new Client([]);
  captureConsole(client);
  connect(client);
}
