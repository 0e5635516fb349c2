// Vue 3's internals, as far as development and production builds share them.
import { type Bag, functionName, isFunction } from '../../values/kinds.ts';

export interface VNode {
  type: unknown;
  key: PropertyKey | null;
  props: Bag | null;
  el: Node | null;
  anchor: Node | null;
  children: unknown;
  component: Instance | null;
  suspense?: { activeBranch: VNode | null } | null;
  /** The instance whose template made this node. */
  ctx?: Instance | null;
}

export interface Options {
  name?: string;
  displayName?: string;
  __name?: string;
  __file?: string;
  /** Given by the dev server to the app's own single-file components. */
  __hmrId?: string;
  setup?: unknown;
  render?: unknown;
  computed?: Bag;
  methods?: Bag;
  components?: Bag;
  inject?: string[] | Bag;
}

export interface App {
  version: string;
  config: { globalProperties: Bag };
  _container: (Element & { _vnode?: VNode | null }) | null;
  _context: { app?: App; provides: Record<PropertyKey, unknown>; components: Bag };
}

export interface Instance {
  type: Options;
  parent: Instance | null;
  appContext: App['_context'];
  vnode: VNode;
  subTree: VNode | null;
  proxy: Bag | null;
  props: Bag;
  attrs: Bag;
  data: Bag;
  refs: Bag;
  setupState: Bag;
  exposed: Bag | null;
  provides: Record<PropertyKey, unknown>;
  isUnmounted: boolean;
  isDeactivated: boolean;
  /** Its `updated` hooks. */
  u: (() => void)[] | null;
  update(): void;
}

function partsOf({ suspense, children }: VNode): VNode[] {
  if (suspense) return suspense.activeBranch ? [suspense.activeBranch] : [];
  return Array.isArray(children)
    ? (children as unknown[]).filter((child): child is VNode => (child as Bag | null)?.__v_isVNode === true)
    : [];
}

/** Visits what one instance renders, without going into other instances. Returning false skips a node's parts. */
export function visitOwn(node: VNode | null, visit: (node: VNode) => unknown): void {
  if (!node || visit(node) === false || node.component) return;
  for (const part of partsOf(node)) visitOwn(part, visit);
}

export function childrenOf({ subTree }: Instance): Instance[] {
  const children: Instance[] = [];
  visitOwn(subTree, ({ component }) => component && children.push(component));
  return children;
}

export function walk(top: Instance, visit: (instance: Instance) => void): void {
  visit(top);
  for (const child of childrenOf(top)) walk(child, visit);
}

export function elementsOf({ subTree }: Instance): Element[] {
  const elements: Element[] = [];
  visitOwn(subTree, (node) => {
    if (node.component) elements.push(...elementsOf(node.component));
    else if (typeof node.type === 'string' && node.el instanceof Element) {
      elements.push(node.el);
      return false;
    } else if (typeof node.type === 'symbol' && node.anchor) {
      // This is a fragment. In production its static nodes lose their `el` on an update, so the DOM
      // siblings are read instead.
      const count = elements.length;
      for (let next = node.el; next; next = next === node.anchor ? null : next.nextSibling) {
        if (next instanceof Element) elements.push(next);
      }
      // If none were found, the children are still visited, because they may be teleported.
      return elements.length === count;
    }
    return true;
  });
  return elements;
}

export function nameOf({ type, parent, appContext }: Instance): string {
  const given = isFunction(type) ? (type.displayName ?? functionName(type)) : (type.name ?? type.__name);
  const registeredAs = (): string | undefined =>
    Object.entries({ ...appContext.components, ...parent?.type.components }).find(
      ([, known]) => known === type,
    )?.[0];
  return (
    given ||
    (/(?:^|[/\\])([^/\\]+)\.\w+$/.exec(type.__file ?? '')?.[1] ??
      registeredAs() ??
      (parent ? 'Anonymous' : 'App'))
  );
}

export function isDevelopment({ proxy }: Instance): boolean {
  // An instance's proxy has keys of its own only in development builds.
  return proxy !== null && Object.hasOwn(proxy, '$el');
}
