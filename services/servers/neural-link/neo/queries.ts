import { isDeepStrictEqual } from 'node:util';
import { fitItems, fits } from '../../../base/text/token-budget.ts';
import type { AppArgs, AppTools } from '../driver.ts';
import { leavesOf } from '../previews.ts';
import { type Found, NeoApp, type Values } from './app.ts';
import { slim } from './fitting.ts';
import { chooseWindow, mainViews } from './windows.ts';

/** No reply has room for more snapshots than this for each of its tokens. */
const SNAPSHOTS_PER_TOKEN = 1 / 50;

type Search = (selector: Values, properties: string[]) => Promise<Found[]>;

/** The client compares top-level values with ===. Paths, lists and objects are compared here. */
async function match(app: NeoApp, search: Search, selector: Values): Promise<Found[]> {
  const tests = leavesOf(selector);
  const isPlain = ([path, value]: [string, unknown]) =>
    !path.includes('.') && path !== 'cls' && (typeof value !== 'object' || value === null);
  const candidates = await search(Object.fromEntries(tests.filter(isPlain)), ['text']);
  const rest = tests.filter((test) => !isPlain(test));
  if (rest.length === 0) return candidates;

  const values = await Promise.all(
    candidates.map(({ id }) =>
      app.read(
        id,
        rest.map(([path]) => path),
      ),
    ),
  );
  return candidates.filter((_, index) =>
    rest.every(([path, wanted]) => holds(values[index]?.[path], wanted)),
  );
}

function holds(actual: unknown, wanted: unknown): boolean {
  if (!Array.isArray(actual)) return isDeepStrictEqual(actual, wanted);
  return [wanted].flat().every((one) => actual.some((member) => isDeepStrictEqual(member, one)));
}

/** The fullest form of the matches that fits: snapshots, slim snapshots, or names. */
async function describe(
  app: NeoApp,
  matches: Found[],
  { returnProperties = [], offset = 0, limit = Infinity }: AppArgs<'find_instances'>,
  maxTokens: number,
): Promise<[Values[], Values]> {
  const page = matches.slice(offset, offset + Math.min(limit, maxTokens));
  const reply = (items: Values[], note?: string): [Values[], Values] => {
    const next = offset + items.length;
    const more = next < matches.length ? `${matches.length - next} more: pass offset: ${next}.` : undefined;
    const truncated = [note, more].filter(Boolean).join(' ');
    return [items, { total: matches.length, ...(truncated && { truncated }) }];
  };

  if (returnProperties.length > 0) {
    const read = async ({ className, id }: Found) => ({
      className,
      id,
      properties: await app.read(id, returnProperties),
    });
    return reply(fitItems(await Promise.all(page.map(read)), maxTokens));
  }
  if (page.length <= Math.max(1, maxTokens * SNAPSHOTS_PER_TOKEN)) {
    const snapshots = await Promise.all(page.map((found) => snapshotOf(app, found)));
    if (fits(snapshots, maxTokens)) return reply(snapshots);
    const slimmed = snapshots.map(slim);
    if (page.length === 1 || fits(slimmed, maxTokens)) {
      return reply(
        slimmed,
        'Render trees, listeners and empty values are left out; a larger maxTokens gives them.',
      );
    }
  }
  const names = page.map(({ className, id, properties: { text } }) => ({
    className,
    id,
    ...(typeof text === 'string' && { text }),
  }));
  return reply(fitItems(names, maxTokens), 'Names only; pass returnProperties or a limit for more of each.');
}

async function snapshotOf(app: NeoApp, { className, id }: Found): Promise<Values> {
  try {
    if (await app.canCall()) return await app.call<Values>(id, 'toJSON');
    return (
      (await app.send('find_instances', { selector: { id } })).instances[0] ?? {
        className,
        id,
      }
    );
  } catch (error) {
    // One instance that cannot describe itself must not hide the others.
    if (!isAppFault(error)) throw error;
    return { className, id, snapshotError: error.message };
  }
}

function isAppFault(error: unknown): error is Error {
  return (
    error instanceof Error &&
    'code' in error &&
    (error.code === 'APP_ERROR' || error.code === 'NOT_FOUND' || error.code === 'INVALID_ARGUMENT')
  );
}

const RENDER_TREES = { vdom: 'get_vdom_tree', vnode: 'get_vnode_tree', both: 'get_vdom_vnode' } as const;

export const queryTools = {
  async query_component(args, call) {
    const app = new NeoApp(call);
    const matches = await match(
      app,
      (selector, properties) => app.query(selector, properties, args.rootId),
      args.selector,
    );
    const [components, rest] = await describe(app, matches, args, call.maxTokens);
    return { components, ...rest };
  },

  async find_instances(args, call) {
    const app = new NeoApp(call);
    const matches = await match(app, (selector, properties) => app.find(selector, properties), args.selector);
    const [instances, rest] = await describe(app, matches, args, call.maxTokens);
    return { instances, ...rest };
  },

  async get_instance_properties({ id, properties }, call) {
    return { properties: await new NeoApp(call).read(id, properties) };
  },

  async query_vdom({ selector, rootId }, call) {
    const app = new NeoApp(call);
    for (const { id } of rootId === undefined ? await mainViews(app) : [{ id: rootId }]) {
      const found = await app.send('query_vdom', { selector, rootId: id });
      if (found.vdom) return found;
    }
    return { vdom: null };
  },

  async inspect_component_render_tree({ type, rootId, depth }, call) {
    const app = new NeoApp(call);
    if (rootId !== undefined) await app.windowOf(rootId);
    return app.send(RENDER_TREES[type], { depth, rootId: rootId ?? (await chooseWindow(app)).id });
  },
} satisfies Partial<AppTools>;
