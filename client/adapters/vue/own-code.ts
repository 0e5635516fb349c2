// Distinguishes the app's own components and state from those of libraries. Unknown code counts as
// the app's.
import { isLibraryUrl } from '../../sources/stack.ts';
import { type Bag, isObject, isRef, unwrap } from '../../values/kinds.ts';
import { rootOf, vueApps } from './apps.ts';
import { bindingsOf } from './bindings.ts';
import type { Instance } from './instance.ts';
import { nuxtOf } from './nuxt.ts';

/** A value that a component declares, and the field that holds it. */
export interface OwnState {
  name: string;
  holder: Bag;
  key: string;
  /** The ref or reactive object, which other components may name as well. */
  source?: object;
}

const verdicts = new WeakMap<object, boolean>();

export function mayBeAppCode(instance: Instance): boolean {
  const verdict = verdicts.get(instance.type) ?? judge(instance);
  verdicts.set(instance.type, verdict);
  return verdict;
}

function judge(instance: Instance): boolean {
  const { type, parent, vnode } = instance;
  if (type.__hmrId) return !isLibraryUrl(type.__file ?? '');
  // `install`, or `__file` without `__hmrId`, marks a library's component.
  if ('install' in type || type.__file) return false;
  if (!parent) return isAppRoot(instance);
  if (isRouted(instance)) return true;
  if (!mayBeAppCode(vnode.ctx ?? parent)) return false;
  // The dev server marks each of the app's .vue files, and libraries give their components names.
  return !isUnderAppCode(parent) || (!type.name && !type.__name);
}

/**
 * Whether this root is the app's. Some libraries mount small apps of their own for messages and
 * overlays.
 */
function isAppRoot(instance: Instance): boolean {
  const index = vueApps().map(rootOf).indexOf(instance);
  return index === 0 || (index > 0 && !instance.type.name);
}

export function isUnderAppCode(instance: Instance | null): boolean {
  return instance !== null && (instance.type.__hmrId !== undefined || isUnderAppCode(instance.parent));
}

/**
 * Whether RouterView rendered this instance, which makes it the app's own even without a .vue file.
 */
export function isRouted({ vnode }: Instance): boolean {
  return vnode.ctx?.type.name === 'RouterView';
}

export function ownStateOf(instance: Instance): OwnState[] {
  if (!mayBeAppCode(instance)) return [];
  return [...bindingsOf(instance)].flatMap(([name, { section, holder, reactive }]): OwnState[] => {
    if (section !== 'state' || !reactive) return [];
    if (holder === instance.data) return [{ name, holder: unwrap(holder) as Bag, key: name }];
    const source: unknown = Object.getOwnPropertyDescriptor(holder, name)?.value;
    return isObject(source) && !isEcho(source, instance)
      ? [{ name, holder: { source }, key: 'source', source }]
      : [];
  });
}

/** Whether a value merely mirrors a prop, a store's field or the route. */
function isEcho(source: Bag, { props, appContext }: Instance): boolean {
  if (!isRef(source)) return ['fullPath', 'matched'].every((key) => key in (unwrap(source) as Bag));
  if ('_rawValue' in source) return false;
  const object = unwrap((source as Bag)._object);
  const isShared = object === unwrap(nuxtOf(appContext.app)?.payload.state);
  return !isObject(object) || object === unwrap(props) || isShared || '$patch' in object;
}
