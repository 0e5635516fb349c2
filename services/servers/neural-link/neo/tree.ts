import { clip, plural } from '../../../base/text/text.ts';
import { fits } from '../../../base/text/token-budget.ts';
import type { AppArgs, AppCall, AppResult } from '../driver.ts';
import { type Found, NeoApp, type Values } from './app.ts';
import { explain } from './errors.ts';
import { slim } from './fitting.ts';
import { chooseWindow, mainViews } from './windows.ts';

const KEPT_OF_A_RUN = 2;

type Component = Found<{ parentId?: string; text?: unknown; mounted?: boolean }>;

interface Node {
  id: string;
  className: string;
  fields: Values;
  children: Node[];
}

interface Limits {
  depth: number;
  width: number;
  foldsRuns: boolean;
}

/** Built from each component's `parentId`, since the client's own tree repeats every descendant at every level. */
export async function componentTree(
  { rootId, depth = 0, lean }: AppArgs<'get_component_tree'>,
  call: AppCall,
): Promise<AppResult<'get_component_tree'>> {
  const app = new NeoApp(call);
  const asked = depth > 0 ? depth : Infinity;
  const [components, views, snapshots] = await Promise.all([
    app.query<Component['properties']>({}, ['parentId', 'text', 'mounted']),
    rootId === undefined ? mainViews(app) : [{ id: rootId }],
    lean ? undefined : app.send('query_component', { selector: {}, rootId }),
  ]);
  const nodes = link(components, snapshots?.components ?? [], call.maxTokens);
  const roots = views.flatMap(({ id }) => nodes.get(id) ?? []);
  if (rootId !== undefined && roots.length === 0) throw explain(`Component not found: ${rootId}`);
  if (roots.length === 0) await chooseWindow(app);

  const floating = components
    .filter(
      ({ properties }) => rootId === undefined && properties.mounted && !nodes.has(properties.parentId ?? ''),
    )
    .flatMap(({ id }) => (views.some((view) => view.id === id) ? [] : (nodes.get(id) ?? [])));
  await Promise.all([...roots, ...floating].map((node) => order(app, node, asked)));

  const [only, second] = roots;
  const worker = { className: 'Neo.worker.App', id: call.session.id };
  const top = only && !second ? only : { ...worker, fields: worker, children: roots };
  const render = (limits: Limits) => ({
    tree: draw(top, second ? { ...limits, depth: limits.depth + 1 } : limits),
    ...(floating.length > 0 && {
      floating: floating.slice(0, limits.width).map((node) => draw(node, limits)),
    }),
  });

  let reply = render({ depth: asked, width: Infinity, foldsRuns: false });
  if (fits(reply, call.maxTokens)) return reply;
  for (const limits of tighterLimits(Math.min(asked, heightOf(top)))) {
    reply = render(limits);
    if (fits(reply, call.maxTokens)) break;
  }
  const truncated = `Folded to fit, from ${plural(sizeOf(top), 'component')}. Pass an id as rootId, use query_component, or raise maxTokens.`;
  return { ...reply, truncated };
}

function link(components: Component[], snapshots: Values[], maxTokens: number): Map<string, Node> {
  const full = new Map(snapshots.map(({ items, ...snapshot }) => [snapshot.id, snapshot]));
  const isTight = !fits(snapshots, maxTokens);
  const nodes = new Map<string, Node>();
  for (const { id, className, properties } of components) {
    const snapshot = full.get(id);
    const text =
      typeof properties.text === 'string' && properties.text
        ? clip(properties.text, maxTokens === Infinity ? Infinity : 60)
        : undefined;
    const fields = snapshot
      ? isTight
        ? slim(snapshot)
        : snapshot
      : { className, id, ...(text && { text }) };
    nodes.set(id, { id, className, fields, children: [] });
  }
  for (const { id, properties } of components) {
    const node = nodes.get(id);
    if (node) nodes.get(properties.parentId ?? '')?.children.push(node);
  }
  return nodes;
}

/** The manager lists components as they were made, and a container as they are shown. */
async function order(app: NeoApp, node: Node, depth: number): Promise<void> {
  if (depth <= 1) return;
  const below = Promise.all(node.children.map((child) => order(app, child, depth - 1)));
  const paths = node.children.map((_, index) => `items.${index}.id`);
  const [ids] = await Promise.all([paths.length > 1 ? app.read(node.id, paths) : {}, below]);
  const places = new Map(Object.values(ids).map((id, index) => [id, index]));
  node.children.sort((a, b) => (places.get(a.id) ?? paths.length) - (places.get(b.id) ?? paths.length));
}

function* tighterLimits(height: number): Generator<Limits> {
  for (let depth = height; depth > 2; depth--) {
    yield { depth, width: 50, foldsRuns: true };
    yield { depth, width: 12, foldsRuns: true };
  }
  for (const width of [50, 25, 12, 6, 2]) yield { depth: Math.min(height, 2), width, foldsRuns: true };
  yield { depth: 1, width: 1, foldsRuns: true };
}

function draw(node: Node, limits: Limits): Values {
  const { fields, children } = node;
  if (children.length === 0) return fields;
  if (limits.depth <= 1) return { ...fields, descendants: sizeOf(node) - 1 };

  const isRepeat = (child: Node, index: number): boolean =>
    limits.foldsRuns &&
    children.length > 12 &&
    index >= KEPT_OF_A_RUN &&
    children.slice(index - KEPT_OF_A_RUN, index).every(({ className }) => className === child.className);
  const shown = new Set(children.filter((child, index) => !isRepeat(child, index)).slice(0, limits.width));
  const folded: Record<string, number> = {};
  for (const child of children)
    if (!shown.has(child)) folded[child.className] = (folded[child.className] ?? 0) + 1;

  const items = [...shown].map((child) => draw(child, { ...limits, depth: limits.depth - 1 }));
  return { ...fields, items, ...(shown.size < children.length && { moreItems: folded }) };
}

function sizeOf({ children }: Node): number {
  return children.reduce((sum, child) => sum + sizeOf(child), 1);
}

function heightOf({ children }: Node): number {
  return 1 + children.reduce((most, child) => Math.max(most, heightOf(child)), 0);
}
