import type { Edit, Path } from '../../core/adapter.ts';
import { byFirstKey, withEdits } from '../../values/edits.ts';
import { isObject } from '../../values/kinds.ts';
import { valueAt } from '../../values/paths.ts';
import { closest, type Fiber, type Hook, hooksOf, isComponent, nameOf } from './fiber.ts';
import { learnHookNames } from './hook-names.ts';
import { hooksProvidedAt } from './provided-state.ts';
import { checkHook, isSettable, renderTrigger, setHook, setProps } from './write.ts';

/**
 * Prepares a write to the state behind a provider's value, so that it survives the next render. If
 * that state is not found, the write overrides the value instead. Throws, with nothing changed, if
 * neither is possible.
 */
export function contextWrite(provider: Fiber, edits: Edit[]): () => string | undefined {
  const owner = closest(provider, isComponent);
  const value = provider.memoizedProps?.value;
  const writeFor = (path: Path, inner: Edit[]): (() => void) | undefined => {
    const hook = owner && hookBehind(provider, owner, path);
    if (hook) checkHook(owner, hook);
    return hook && (() => setHook(owner, hook, withEdits(hook.memoizedState, inner)));
  };
  const whole = writeFor([], edits);
  const writes =
    whole || !isObject(value) || edits.some(({ path }) => path.length === 0)
      ? [whole]
      : [...byFirstKey(edits)].map(([key, inner]) => writeFor([key], inner));
  if (writes.every((write) => write !== undefined)) {
    return () => {
      for (const write of writes) write();
      return undefined;
    };
  }
  renderTrigger(provider);
  return () => {
    setProps(provider, [{ path: ['value'], value: withEdits(value, edits) }]);
    return `The value lasts only until ${owner ? nameOf(owner) : 'its provider'} next renders.`;
  };
}

/** Await this before `contextWrite`, which needs hook names to find the state behind a value. */
export async function learnProviderNames(provider: Fiber): Promise<void> {
  const owner = closest(provider, isComponent);
  if (owner) await learnHookNames(owner);
}

function hookBehind(provider: Fiber, owner: Fiber, path: Path): Hook | undefined {
  const held = valueAt(provider.memoizedProps?.value, path);
  // Unrelated state may also equal a primitive such as `false`, so the source must identify the
  // hook.
  const candidates = isObject(held) ? hooksOf(owner) : hooksProvidedAt(owner, path);
  const hooks = candidates.filter((hook) => isSettable(hook) && Object.is(hook.memoizedState, held));
  return hooks.length === 1 ? hooks[0] : undefined;
}
