import type { Edit, Path } from '../../core/adapter.ts';
import { byFirstKey, withEdits } from '../../values/edits.ts';
import { type Bag, isObject } from '../../values/kinds.ts';
import { valueAt } from '../../values/paths.ts';
import { closest, type Fiber, type Hook, hooksOf, isComponent, nameOf } from './fiber.ts';
import { renderWith } from './hook-trace.ts';
import { checkHook, isSettable, renderTrigger, setHook, setProps } from './write.ts';

/**
 * A write to the state that a provider's value is made of, which lasts. Failing that, it overrides the value.
 * Throws, with nothing changed, where neither can be done.
 */
export function contextWrite(provider: Fiber, edits: Edit[]): () => string | undefined {
  const owner = closest(provider, isComponent);
  const value = provider.memoizedProps?.value;
  const writeFor = (path: Path, inner: Edit[]): (() => void) | undefined => {
    const hook = owner && hookBehind(provider, owner, path, inner);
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

function hookBehind(provider: Fiber, owner: Fiber, path: Path, edits: Edit[]): Hook | undefined {
  const held = valueAt(provider.memoizedProps?.value, path);
  // Any state may happen to be `false` or 0 too, so a trial render has to show that the value follows it.
  const isFollowed = (hook: Hook): boolean => {
    const next = withEdits(held, edits);
    const [only, ...others] = propsOfAll(renderWith(owner, hook, next), provider.elementType);
    return others.length === 0 && Object.is(valueAt(only, ['value', ...path]), next);
  };
  const hooks = hooksOf(owner).filter(
    (hook) => isSettable(hook) && Object.is(hook.memoizedState, held) && (isObject(held) || isFollowed(hook)),
  );
  return hooks.length === 1 ? hooks[0] : undefined;
}

/** The props of each element of a type in what a component has returned. */
function propsOfAll(node: unknown, type: unknown): Bag[] {
  if (Array.isArray(node)) return node.flatMap((child) => propsOfAll(child, type));
  if (!isObject(node) || !isObject(node.props)) return [];
  return [...(node.type === type ? [node.props] : []), ...propsOfAll(node.props.children, type)];
}
