import type { Store } from '../../../core/adapter.ts';
import { isFunction, isPlain } from '../../../values/kinds.ts';
import { componentFor } from '../component.ts';
import { contextWrite, learnProviderNames } from '../context-write.ts';
import { contextName } from '../contexts.ts';
import { contextProvidedBy, contextsOf, currentOf, type Fiber, isComponent, walk } from '../fiber.ts';
import { learnHookNames } from '../hook-names.ts';
import { isNextContext } from '../next-js.ts';
import { canTellAppCode, isAppCode } from '../own-code.ts';
import { noteRefs } from '../write.ts';

/** Routers name their contexts even in production builds. */
const ROUTER_CONTEXT = /^(DataRouter.*|Navigation|Location|Route.*|ViewTransition|Fetchers|Await)$/;

export function isAppProvider(provider: Fiber): boolean {
  if (isNextContext(contextProvidedBy(provider).displayName)) return false;
  if (canTellAppCode(provider)) return !provider._debugOwner || isAppCode(provider._debugOwner);
  const value = provider.memoizedProps?.value;
  return (
    value != null && !isFunction(value) && !ROUTER_CONTEXT.test(contextProvidedBy(provider).displayName ?? '')
  );
}

/** A value that is not a plain object is shown as `{value}`, so that it has a key to write. */
export function contextStore(provider: Fiber): Store {
  const context = contextProvidedBy(provider);
  const current = (): Fiber => currentOf(provider) ?? provider;
  const value = (): unknown => current().memoizedProps?.value;
  const read = (): object => [value()].find(isPlain) ?? { value: value() };
  return {
    kind: 'context',
    identity: componentFor(provider),
    get api() {
      return read();
    },
    async name() {
      let reader: Fiber | undefined;
      walk(provider, (fiber) => {
        if (isComponent(fiber) && contextsOf(fiber).has(context)) reader ??= fiber;
        return !reader;
      });
      if (reader && !context.displayName) await learnHookNames(reader);
      return contextName(context, provider);
    },
    isGone: () => !currentOf(provider),
    prepareWrite: () => learnProviderNames(current()),
    read,
    write(edits) {
      noteRefs(current());
      const inner = isPlain(value()) ? edits : edits.map((edit) => ({ ...edit, path: edit.path.slice(1) }));
      return contextWrite(current(), inner)();
    },
  };
}
