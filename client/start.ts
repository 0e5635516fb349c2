import { angular } from './adapters/angular/adapter.ts';
import { createDomAdapter } from './adapters/dom/adapter.ts';
import { react } from './adapters/react/adapter.ts';
import { svelte } from './adapters/svelte/adapter.ts';
import { vue } from './adapters/vue/adapter.ts';
import { Client } from './core/client.ts';
import { captureConsole } from './core/console.ts';
import { connect, shouldStart } from './core/link.ts';
import { installPage, joinClient } from './page/index.ts';
import { installPatching } from './patching/index.ts';
import { SERVICE_METHODS } from './services/method-names.ts';
import { trackScripts } from './sources/scripts.ts';
import { trackOwners } from './stores/mobx-owners.ts';
import { trackProxies } from './values/proxies.ts';

const FRAMEWORKS = [react, vue, svelte, angular];

export function start(installServices: (client: Client) => Promise<void> | void): void {
  installPage();
  if (!shouldStart()) return;
  trackProxies();
  trackOwners();
  const client = new Client([...FRAMEWORKS, createDomAdapter(FRAMEWORKS)]);
  trackScripts();
  client.promisedMethods = SERVICE_METHODS;
  captureConsole(client);
  joinClient(client);
  installPatching(client);
  connect(client, () => installServices(client));
}
