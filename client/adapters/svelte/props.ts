// A prop is a getter that holds the parent's expression. Calling it could run the app's code, such as a getter of
// a class, so this reads the expression's text and follows it by hand.
import { type Bag, isFunction, isObject } from '../../values/kinds.ts';
import { proxies } from '../../values/proxies.ts';
import { sourceText, Unknown } from '../../values/types.ts';
import type { Instance } from './hook.ts';
import { PropFlag } from './runtime.ts';
import { descriptorOf, firstSignalValue, isStateProxy, memberOf } from './values.ts';
import { valueOf, variablesOf } from './variables.ts';

/** Matches `return ROOT.a.b`, where the root is a signal, a variable or the call of a prop's accessor. */
const MEMBER_CHAIN =
  /^get [^(]+\(\) \{\s*return (\$\.get\([\w$]+\)|[\w$]+(?:\(\))?)((?:\??\.[\w$]+)*);\s*\}$/;

export function propNames({ props }: Instance): string[] {
  const names = layersOf(props).flatMap((layer) => (isObject(layer) ? Object.keys(layer) : []));
  return names.filter((name) => !name.startsWith('$$'));
}

/** Whether some props come from a spread such as `{...rest}`, whose expression would have to be run. */
export function hasSpread({ props }: Instance): boolean {
  return layersOf(props).some((layer) => !isObject(layer));
}

export function propOf(instance: Instance, name: string): unknown {
  // A later layer wins, so a spread after a prop may have replaced it.
  const layer = layersOf(instance.props).findLast((each) => !isObject(each) || Object.hasOwn(each, name));
  if (layer === undefined) return undefined;
  if (!isObject(layer)) return new Unknown('spread');
  const { get: getter, value } = descriptorOf(layer, name) ?? {};
  if (!getter) return value;

  const [, root, chain = ''] = MEMBER_CHAIN.exec(sourceText(getter)) ?? [];
  const keys: string[] = chain.match(/[\w$]+/g) ?? [];
  const author = authorOf(instance);
  const variable = author && variablesOf(author).get(root ?? '');
  let held: unknown = new Unknown('getter');
  if (root?.startsWith('$.get(')) held = firstSignalValue(getter, layer);
  else if (root?.endsWith('()')) held = author ? accessorValue(author, root.slice(0, -2)) : held;
  else if (root && keys.length === 0) held = getter.call(layer);
  else if (root === '$$props' && author) held = propOf(author, keys.shift() ?? '');
  else if (variable && 'proxy' in variable) held = valueOf(variable);
  return keys.reduce<unknown>(
    (holder, key) =>
      holder == null || holder instanceof Unknown ? holder : memberOf(Object(holder) as object, key),
    held,
  );
}

/** A component that assigns to a prop keeps its own value of it, which cannot be reached. */
function accessorValue(instance: Instance, name: string): unknown {
  const accessor = instance.accessors.get(name);
  if (!accessor || accessor.flags & PropFlag.Updated) return new Unknown('getter');
  const passed = propOf(instance, name);
  if (passed !== undefined) return passed;
  return accessor.flags & PropFlag.LazyFallback ? new Unknown('getter') : accessor.fallback;
}

/** The component whose markup holds the tag. It is not the parent if the tag is passed down in a snippet. */
function authorOf({ parent, site }: Instance): Instance | undefined {
  let author = parent;
  while (author && author.file !== site?.file) author = author.parent;
  return author;
}

/** The objects that make up the props. A layer that is not an object cannot be read. */
function layersOf(props: object): unknown[] {
  const target = isStateProxy(props) ? undefined : (proxies.get(props)?.[0] as Bag | undefined);
  if (!target) return [props];
  // SvelteKit's root gets its props through a proxy that also writes them to its target.
  if (Object.hasOwn(target, '$$events')) return [target];
  const layers: unknown[] = Array.isArray(target.props) ? target.props : [null];
  return layers.map((layer) =>
    isFunction(layer) || (proxies.has(layer as object) && !isStateProxy(layer)) ? null : layer,
  );
}
