import type { Client, Method } from '../core/client.ts';
import { watchOwnChanges } from './changes/brief.ts';
import { watchAllChanges } from './changes/full.ts';
import { componentMethods } from './component.ts';
import { dataMethods } from './data.ts';
import { instanceMethods } from './instance.ts';
import { interactionMethods } from './interaction.ts';
import type { SERVICE_METHODS } from './method-names.ts';
import { RenderLog } from './render-log.ts';
import { routeMethods } from './routes.ts';
import { runtimeMethods } from './runtime.ts';
import { selectionMethods } from './selection.ts';
import type { LoadWrites, Writes } from './writes.ts';

export type ServiceMethods = ReturnType<typeof serviceMethods>;

export function installServices(client: Client): void {
  const renders = new RenderLog(client);
  client.watchChanges = (detail) => (detail === 'brief' ? watchOwnChanges : watchAllChanges)(client, renders);
  client.define(serviceMethods(client, renders));
}

function serviceMethods(client: Client, renders: RenderLog) {
  let loaded: Writes | undefined;
  const writes: LoadWrites = async () => {
    const { Writes } = await import('./writes.ts');
    return (loaded ??= new Writes(client, renders));
  };
  return {
    ...componentMethods(client),
    ...instanceMethods(client, writes),
    ...dataMethods(client, writes),
    ...interactionMethods(client),
    ...selectionMethods(client),
    ...routeMethods(client, writes),
    ...runtimeMethods(client, renders),
  } satisfies Record<(typeof SERVICE_METHODS)[number], Method>;
}
