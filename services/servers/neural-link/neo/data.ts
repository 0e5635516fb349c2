import { fitItems, tokensOf } from '../../../base/text/token-budget.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppTools } from '../driver.ts';
import { NeoApp, type Values } from './app.ts';
import { explain } from './errors.ts';

const PROVIDER = { ntype: 'state-provider' };

export async function requireProvider(app: NeoApp, providerId: string): Promise<void> {
  // A subclass may have an ntype of its own, but not lose this config.
  const { formulas, count } = await app.read(providerId, ['formulas', 'count']);
  if (formulas !== undefined) return;
  const hint =
    count === undefined
      ? 'list_stores gives the ids of state providers.'
      : 'Use inspect_store for a store of records.';
  throw new ToolError('INVALID_ARGUMENT', `${providerId} is not a state provider.`, hint);
}

export const dataTools = {
  async list_stores(_, call) {
    const app = new NeoApp(call);
    const [{ stores }, providers] = await Promise.all([app.send('list_stores', {}), app.find(PROVIDER)]);
    return {
      stores: stores.map((store) => ({ ...store, kind: 'neo-store' })),
      providers: providers.map(({ id, className }) => ({ id, className })),
    };
  },

  async inspect_store({ storeId, limit, offset: asked }, call) {
    const app = new NeoApp(call);
    const { count } = await app.read(storeId, ['count']);
    if (typeof count !== 'number') {
      throw new ToolError(
        'INVALID_ARGUMENT',
        `${storeId} is not a store.`,
        'For a state provider, use inspect_state_provider.',
      );
    }
    const offset = asked < 0 ? Math.max(0, count + asked) : asked;
    const reply = await app.send('inspect_store', { storeId, limit, offset });
    const moreAfter = (next: number) =>
      next < count && { more: `${count - next} more: pass offset: ${next}.` };
    if (call.maxTokens === Infinity) return { ...reply, offset, ...moreAfter(offset + reply.items.length) };

    const { listeners, pipeline, remote, items: all, ...store } = reply;
    const items = fitItems(all, call.maxTokens - tokensOf(store));
    return {
      ...store,
      offset,
      items,
      ...moreAfter(offset + items.length),
    };
  },

  /** Keys are compared by type, and an agent cannot tell 7 from "7". */
  async get_record({ recordId, storeId }, call) {
    const app = new NeoApp(call);
    const other = typeof recordId === 'number' ? String(recordId) : Number(recordId);
    const keys = String(other) === String(recordId) ? [recordId, other] : [recordId];
    const stores = storeId === undefined ? (await app.send('list_stores', {})).stores : [{ id: storeId }];

    const hits = await Promise.all(
      stores.map(async ({ id }) => ({ id, record: await findRecord(app, id, keys) })),
    );
    const [first, ...others] = hits.filter(({ record }) => record);
    if (!first?.record) throw explain(`Record not found: ${recordId}`);
    if (others.length === 0) return first.record;
    const ids = [first, ...others].map(({ id }) => id).join(', ');
    throw new ToolError(
      'AMBIGUOUS',
      `Several stores have a record ${recordId}: ${ids}.`,
      'Pass one of them as storeId.',
    );
  },

  async inspect_state_provider({ providerId, path }, call) {
    const app = new NeoApp(call);
    await requireProvider(app, providerId);
    if (!path) return app.send('inspect_state_provider', { providerId });
    const data = (await app.read(providerId, [`data.${path}`]))[`data.${path}`];
    if (data !== undefined) return { id: providerId, path, data };
    throw new ToolError(
      'NOT_FOUND',
      `${providerId} has nothing at ${path}.`,
      'Leave out path to see all of its data.',
    );
  },
} satisfies Partial<AppTools>;

async function findRecord(
  app: NeoApp,
  storeId: string,
  keys: (string | number)[],
): Promise<Values | undefined> {
  for (const recordId of keys) {
    try {
      // Asking first keeps a miss out of the app's console.
      if ((await app.canCall()) && !(await app.call(storeId, 'get', recordId))) continue;
      return await app.send('get_record', { recordId, storeId });
    } catch (error) {
      if (!(error instanceof ToolError) || !error.message.startsWith('Record not found')) throw error;
    }
  }
  return undefined;
}
