import { Client } from './core/client.ts';
import { captureConsole } from './core/console.ts';
import { connect, shouldStart } from './core/link.ts';
import { installPage, joinClient } from './page/index.ts';

export function start(): void {
  installPage();
  if (!shouldStart()) return;
  const client = new Client([]);
  captureConsole(client);
  joinClient(client);
  connect(client);
}
