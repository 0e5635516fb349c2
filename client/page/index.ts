import type { Client } from '../core/client.ts';
import { hooks } from './hooks.ts';
import { followSources } from './work/sources.ts';

const INSTALLED = Symbol.for('sightline.page');

/** Runs in every frame, before the page's own scripts. */
export function installPage(): void {
  if (INSTALLED in globalThis) return;
  Object.defineProperty(globalThis, INSTALLED, { value: true });
  followSources();
}

/** Connects the client, so that targets and effects can refer to components and stores. */
export function joinClient(client: Client): void {
  // An app that has thrown as it starts may never hydrate.
  let hasFailed = false;
  client.onConsole(({ type, stack }) => void (hasFailed ||= type === 'error' && stack !== undefined));
  hooks.awaitsHydration = () => !hasFailed && client.adapters.some((adapter) => adapter.awaitsHydration?.());
  hooks.componentIdOf = (element, detail) => client.components.ownerOf(element, detail)?.id;
  hooks.componentNameOf = (element) => client.components.ownerOf(element, 'brief')?.name;
  hooks.elementsOf = (id) => client.components.get(id).elements();
  hooks.watchChanges = (detail) => client.watchChanges(detail);
  hooks.onError = (listener) =>
    client.onConsole(({ type, message, component }) => {
      if (type === 'error') listener(message, component);
    });
}
