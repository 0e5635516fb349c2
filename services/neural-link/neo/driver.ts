import type { HostContext } from '../../host/context.ts';
import type { Driver } from '../driver.ts';
import { forward } from '../page/forward.ts';

export function createNeoDriver({ log }: HostContext): Driver {
  log.debug('The Neo.mjs driver is ready');
  return { handlerOf: (tool) => forward(tool), ancestorsOf: () => Promise.resolve([]) };
}
