import { type Instance, nameOf, type Options, type VNode } from './instance.ts';
import { mayBeAppCode } from './own-code.ts';
import { type Bag, isFunction, isObject } from '../../values/kinds.ts';
import { lineageOf, squash } from '../../page/tree.ts';
import { tagOfElement } from '../../page/inspection/rendered-tags.ts';
import type { Clue, Handler, Hold, Origin, RenderedTag } from '../../page/inspection/types.ts';

type Marked = Element & { _vnode?: VNode | null; __vueParentComponent?: Instance };

/**
 * Vue records no places. This describes the tags that lead to the element in each template, and the host finds
 * them in the template's source.
 */
export function vueOrigin(element: Element, hold: Hold): Origin | undefined {
  const lineage = lineageOf(element);
  const path = rootsFor(lineage)
    .map((root) => pathTo(root, lineage))
    .reduce((best, next) => (depthOf(next, lineage) < depthOf(best, lineage) ? next : best), []);
  const last = path.at(-1);
  if (!last) return undefined;
  // Long runs of static markup are set as HTML, and have no nodes of their own.
  const unlisted = lineage
    .slice(0, depthOf(path, lineage))
    .filter((step) => step.getRootNode() === last.el?.getRootNode())
    .reverse()
    .map(tagOfElement);

  const templateOf = (instance: Instance, end = path.length): Clue => {
    const own = path.slice(0, end).filter((node) => node.ctx === instance && isTag(node));
    const tags = own.map((node, index) => tagOf(node, own[index - 1], instance));
    const { type } = instance;
    const code = isFunction(type) ? type : (type.render ?? type.setup);
    return {
      kind: 'template',
      name: nameOf(instance),
      file: type.__file,
      code: isFunction(code) ? hold(code) : undefined,
      tags: own.at(-1) === last ? [...tags, ...unlisted] : tags,
    };
  };
  const inward = path.toReversed();
  const authors = new Set(inward.flatMap(({ ctx }) => (ctx && mayBeAppCode(ctx) ? [ctx] : [])));
  const owners = inward.flatMap(({ component }) => (component && mayBeAppCode(component) ? [component] : []));

  // A library's component hands the app's handlers on, or calls them when it emits an event.
  const written = inward.findIndex((node) => node.ctx && authors.has(node.ctx) && isTag(node));
  const bearers = inward.filter((node, index) =>
    node.component ? index <= written || node.el === element : index === 0,
  );
  return {
    framework: 'vue',
    isAround: last.el?.getRootNode() !== element.getRootNode(),
    clues: [...authors].map((author) => templateOf(author)),
    owners: owners.map((owner) => ({
      name: nameOf(owner),
      isAuthor: authors.has(owner),
      clues: [templateOf(owner)],
    })),
    handlers: (last.el === element ? bearers : []).flatMap((node) => {
      const boundIn =
        node.ctx && authors.has(node.ctx) ? templateOf(node.ctx, path.indexOf(node) + 1) : undefined;
      return handlersOf(node, hold).map((handler) => ({ ...handler, boundIn }));
    }),
  };
}

/** What is teleported lies outside its app's element, so every app in the document may hold it. */
function rootsFor(lineage: Marked[]): VNode[] {
  let top = lineage.find((step) => step.__vueParentComponent)?.__vueParentComponent;
  while (top?.parent) top = top.parent;
  const containers: Marked[] = [...lineage, ...document.querySelectorAll('[data-v-app]')];
  return [...new Set([...(top ? [top.vnode] : []), ...containers.flatMap(({ _vnode }) => _vnode ?? [])])];
}

function childrenOf({ component, suspense, children }: VNode): VNode[] {
  const inner = component ? component.subTree : suspense?.activeBranch;
  if (inner) return [inner];
  return Array.isArray(children)
    ? (children as unknown[]).filter((child): child is VNode => (child as Bag | null)?.__v_isVNode === true)
    : [];
}

/** How many elements lie between the inspected one and the end of a path. */
function depthOf(path: VNode[], lineage: Element[]): number {
  const index = lineage.indexOf(path.at(-1)?.el as Element);
  return index === -1 ? Infinity : index;
}

/** The nodes from the root down to the innermost element of the lineage that has one. */
function pathTo(root: VNode, lineage: Element[]): VNode[] {
  let best: VNode[] = [];
  const path: VNode[] = [];
  const visit = (node: VNode): void => {
    path.push(node);
    if (typeof node.type === 'string' && depthOf(path, lineage) < depthOf(best, lineage)) best = [...path];
    for (const child of childrenOf(node)) visit(child);
    path.pop();
  };
  visit(root);
  return best;
}

function isTag({ type, component }: VNode): boolean {
  return typeof type === 'string' || component !== null;
}

function tagOf(node: VNode, parent: VNode | undefined, author: Instance): RenderedTag {
  const { type, props, children, component } = node;
  const siblings = (from: VNode): VNode[] =>
    childrenOf(from).flatMap((child) => (child.ctx === author && isTag(child) ? [child] : siblings(child)));
  const twins = siblings(parent ?? author.vnode).filter((sibling) => sibling.type === type);
  return {
    names: component ? namesOf(component, author) : [String(type)],
    isComponent: component !== null,
    attributes: Object.fromEntries(
      Object.entries(props ?? {}).map(([name, value]) => [
        name,
        typeof value === 'string' || typeof value === 'number' ? String(value) : null,
      ]),
    ),
    text: typeof children === 'string' ? squash(children) : undefined,
    twins: { index: twins.indexOf(node), count: twins.length },
  };
}

/** A template may know a component by its own name, by an import or by a registration. */
function namesOf(component: Instance, author: Instance): string[] {
  const imported = (author as { devtoolsRawSetupState?: unknown }).devtoolsRawSetupState;
  const tables = [imported, author.type.components, author.appContext.components].filter(isObject);
  const aliases = tables.flatMap((table) =>
    Object.entries(Object.getOwnPropertyDescriptors(table)).flatMap(([name, { value }]) =>
      (value as Options) === component.type ? [name] : [],
    ),
  );
  return [nameOf(component), ...aliases];
}

function handlersOf({ props }: VNode, hold: Hold): Handler[] {
  return Object.entries(props ?? {})
    .filter(([name]) => /^on[A-Z]/.test(name) && !name.startsWith('onVnode'))
    .flatMap(([name, handlers]) =>
      [handlers]
        .flat()
        .filter(isFunction)
        .map((handler) => ({ event: name.charAt(2).toLowerCase() + name.slice(3), code: hold(handler) })),
    );
}
