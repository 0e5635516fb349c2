import { attempt } from '../../core/errors.ts';
import { changesBetween } from '../../tracing/changes.ts';
import type { WriteSource } from '../../tracing/types.ts';
import { type Bag, isObject } from '../../values/kinds.ts';
import { proxies, proxyListeners } from '../../values/proxies.ts';
import { ABSENT } from '../../values/types.ts';
import { withDescendants } from './component.ts';
import { hooked, modules, roots } from './hook.ts';
import { nameOfFile } from './runtime.ts';
import { createSnapshotter, isStateProxy, originalOf } from './values.ts';
import { snapshotOf, variablesOf } from './variables.ts';

type Addresses = Map<unknown, { owner: string; path: string[] }>;
type Trap = (target: object, key: string | symbol, ...rest: unknown[]) => boolean;

/** An assignment to a variable goes through the facade, and a change to an object through its proxy's traps. */
export const svelteWrites: WriteSource = (record) => {
  const first = findAddresses();
  let last: Addresses | undefined;
  const restorers: (() => void)[] = [];

  const traced = <Result>(
    holder: object,
    keys: string[],
    read: () => unknown,
    write: () => Result,
  ): Result => {
    // Without `untrack`, an effect that writes would come to depend on all that is copied here.
    const copy = (): unknown => attempt(() => hooked.runtime?.untrack(() => createSnapshotter()(read())));
    const before = copy();
    const result = write();
    const after = copy();
    record(() => {
      // The signal of a class's field has no address, and goes by its label, such as `Cart.items`.
      const [owner = 'state', ...path] = proxies.has(holder)
        ? []
        : ((holder as { label?: string }).label?.split('.') ?? []);
      const address = first.get(holder) ?? (last ??= findAddresses()).get(holder) ?? { owner, path };
      return changesBetween(address.owner, [...address.path, ...keys], before, after);
    });
    return result;
  };

  const follow = (proxy: object): void => {
    if (!isStateProxy(proxy)) return;
    const handler = proxies.get(proxy)?.[1] as Record<'set' | 'deleteProperty', Trap>;
    for (const name of ['set', 'deleteProperty'] as const) {
      const trap = handler[name];
      restorers.push(() => (handler[name] = trap));
      handler[name] = (target, key, ...rest) => {
        const write = (): boolean => trap.call(handler, target, key, ...rest);
        const read = (): unknown =>
          Object.hasOwn(proxy, key) ? Object.getOwnPropertyDescriptor(proxy, key)?.value : ABSENT;
        return typeof key === 'string' ? traced(proxy, [key], read, write) : write();
      };
    }
  };

  for (const holder of first.keys()) follow(holder as object);
  proxyListeners.add(follow);
  hooked.onSet = (signal, write) => traced(signal, [], () => signal.v, write);
  return {
    stop() {
      hooked.onSet = undefined;
      proxyListeners.delete(follow);
      for (const restore of restorers.splice(0)) restore();
    },
  };
};

/** Maps each variable's signal, and each object in its value, to where it is held. */
function findAddresses(): Addresses {
  const addresses: Addresses = new Map();
  const visit = (copy: unknown, owner: string, path: string[]): void => {
    const original = originalOf(copy);
    if (!isObject(copy) || original === copy || addresses.has(original)) return;
    addresses.set(original, { owner, path });
    for (const [key, member] of Object.entries(copy)) visit(member, owner, [...path, key]);
  };
  for (const scope of [...modules.values(), ...withDescendants(roots.mounted())]) {
    const [owner, section] = [nameOfFile(scope.file), 'props' in scope ? ['state'] : []];
    const state: Bag = snapshotOf(scope);
    for (const [name, variable] of variablesOf(scope)) {
      if ('signal' in variable) addresses.set(variable.signal, { owner, path: [...section, name] });
      visit(state[name], owner, [...section, name]);
    }
  }
  return addresses;
}
