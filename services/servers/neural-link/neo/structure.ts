import type { Side } from '../../../apps/undo/change.ts';
import { fits } from '../../../base/text/token-budget.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Preview } from '../../../core/pipeline/call.ts';
import { refuseScript } from '../../../core/policy/markup.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import { NeoApp, type Values } from './app.ts';
import { explain } from './errors.ts';
import { slim } from './fitting.ts';
import { refuseMachinery } from './guard.ts';

// A removed component is detached and kept, since no snapshot holds its handlers, bindings and children.
const REMOVED_MARK = 'removedBySightline';

interface Slot {
  id: string;
  parentId: string;
  index: number;
}

async function slotOf(app: NeoApp, id: string): Promise<Slot> {
  await app.windowOf(id);
  const { parentId } = (await app.read(id, ['parentId'])) as { parentId: string };
  const isContained =
    parentId !== 'document.body' && (await app.read(parentId, ['items.length']))['items.length'];
  const index = isContained ? await app.call<number>(parentId, 'indexOf', id) : -1;
  if (index >= 0) return { id, parentId, index };
  throw new ToolError(
    'UNSUPPORTED',
    `${id} is not an item of a container.`,
    'Set hidden: true on it, or remove the component that owns it.',
  );
}

async function detach(app: NeoApp, id: string): Promise<{ slot: Slot; family: string[] }> {
  const slot = await slotOf(app, id);
  const family = (await app.query({}, ['id'], id)).map((member) => member.id);
  await app.call(slot.parentId, 'removeAt', slot.index, false);
  await app.send('set_instance_properties', { id, properties: { parentId: null, [REMOVED_MARK]: true } });
  for (const member of family) app.removed.add(member);
  await app.rendered();
  return { slot, family };
}

async function attach(
  app: NeoApp,
  { slot: { id, parentId, index }, family }: { slot: Slot; family: string[] },
): Promise<void> {
  if (!app.removed.has(id))
    throw new ToolError('CONFLICT', `Another component has taken the id ${id} since.`, 'It was left alone.');
  const count = (await app.read(parentId, ['items.length']))['items.length'] as number;
  for (const member of family) app.removed.delete(member);
  await app.send('set_instance_properties', { id, properties: { [REMOVED_MARK]: false } });
  await app.callWorker('moveComponent', { id, parentId, index: Math.min(index, count) });
  await app.rendered();
}

/** Destroys removed components: those in the way of new ids, or all that an earlier connection left. */
export async function destroyRemoved(
  app: NeoApp,
  isInTheWay: (id: string) => boolean = () => true,
): Promise<void> {
  const query = (params: { selector: Values; rootId?: string }) =>
    app.peer.request('query_component', { ...params, returnProperties: ['id'] }, { repeatable: true });
  for (const { id } of (await query({ selector: { [REMOVED_MARK]: true } })).components) {
    const family = (await query({ selector: {}, rootId: id })).components.map((member) => member.id);
    if (!family.some(isInTheWay)) continue;
    for (const member of family) app.removed.delete(member);
    await app.call(id, 'destroy');
  }
}

/** Records a component's coming or going; `presentOn` is the side on which it is in its container. */
function recordPresence(
  app: NeoApp,
  call: AppCall,
  label: string,
  { id, parentId, family }: { id: string; parentId: string; family: string[] },
  presentOn: Side,
  shown: unknown,
  kept?: Awaited<ReturnType<typeof detach>>,
): void {
  let detached = kept;
  call.record({
    label,
    values: [{ path: id, before: undefined, after: undefined, [presentOn]: shown }],
    spots: [
      ...[id, ...family].map((owner) => ({ owner, path: '' })),
      { owner: parentId, path: `items.${id}` },
    ],
    async restore(to) {
      if (to !== presentOn) detached = await detach(app, id);
      else if (detached) await attach(app, detached);
    },
  });
}

function idsIn(config: unknown): string[] {
  if (typeof config !== 'object' || config === null) return [];
  const { id, items } = config as Values;
  return [...(typeof id === 'string' ? [id] : []), ...(Array.isArray(items) ? items.flatMap(idsIn) : [])];
}

async function checkConfig(app: NeoApp, config: Values): Promise<void> {
  refuseScript(config);
  refuseMachinery(config.className, 'The class');
  if ('module' in config)
    throw explain('create_instance: `module` is a class, which JSON cannot carry; pass ntype or className.');
  const ids = idsIn(config);
  for (const id of ids) {
    if ((await app.find({ id })).length > 0)
      throw new ToolError('CONFLICT', `The id ${id} is taken.`, 'Choose another, or leave it out.');
  }
  if (ids.some((id) => app.removed.has(id))) await destroyRemoved(app, (id) => ids.includes(id));
}

async function addComponent(tool: string, parentId: string, config: Values, call: AppCall): Promise<Values> {
  const app = new NeoApp({ session: call.session });
  await app.requireCalls(tool);
  await app.windowOf(parentId);
  if ((await app.read(parentId, ['items.length']))['items.length'] === undefined)
    throw explain(`${parentId} is not a container.`);
  await checkConfig(app, config);
  const snapshot = await app.call<Values & { id: string; className: string }>(parentId, 'add', config);
  const added = { id: snapshot.id, parentId, family: idsIn(config) };
  recordPresence(app, call, `create ${snapshot.className} in ${parentId}`, added, 'after', config);
  await app.rendered();
  return snapshot;
}

async function createLoose(config: Values, call: AppCall): Promise<{ id: string; className: string }> {
  const app = new NeoApp({ session: call.session });
  await checkConfig(app, config);
  const created = await app.send('create_instance', { config });
  const { id, className } = created;
  call.record({
    label: `create ${className}`,
    values: [{ path: id, before: undefined, after: config }],
    spots: [{ owner: id, path: '' }],
    async restore(to) {
      await (to === 'before'
        ? app.call(id, 'destroy', true)
        : app.send('create_instance', { config: { ...config, id } }));
    },
  });
  return created;
}

function configOf({ className, ntype, config }: AppArgs<'create_instance'>): Values {
  const whole: Values = { ...config, ...(className && { className }), ...(ntype && { ntype }) };
  if (Boolean(whole.className) === Boolean(whole.ntype))
    throw explain('create_instance: provide exactly one of `className` or `ntype`.');
  return whole;
}

function creationPreview(parentId: string | undefined, config: Values): Preview {
  const subject = parentId ? `Add to ${parentId}` : 'Create an instance';
  return { kind: 'values', subject, changes: [{ path: 'config', before: undefined, after: config }] };
}

async function outline(app: NeoApp, id: string): Promise<Values> {
  await app.windowOf(id);
  return app.read(id, ['className', 'text', 'parentId']);
}

export const structureTools = {
  create_component: {
    preview: ({ parentId, config }) => creationPreview(parentId, config),
    async run({ parentId, config }, call) {
      const snapshot = await addComponent('create_component', parentId, config, call);
      return { result: fits(snapshot, call.maxTokens / 4) ? snapshot : slim(snapshot) };
    },
  },
  create_instance: {
    preview: (args) => creationPreview(args.parentId, configOf(args)),
    async run(args, call) {
      const { parentId } = args;
      if (parentId === undefined) return createLoose(configOf(args), call);
      const { id, className } = await addComponent('create_instance', parentId, configOf(args), call);
      return { id: id as string, className: className as string, parentId };
    },
  },
  remove_component: {
    async preview({ componentId }, call) {
      const before = await outline(new NeoApp(call), componentId);
      return {
        kind: 'values',
        subject: `Remove ${componentId}`,
        changes: [{ path: componentId, before, after: undefined }],
      };
    },
    async run({ componentId }, call) {
      const app = new NeoApp({ session: call.session });
      await app.requireCalls('remove_component');
      const shown = await outline(app, componentId);
      const kept = await detach(app, componentId);
      recordPresence(
        app,
        call,
        `remove ${componentId} from ${kept.slot.parentId}`,
        { ...kept.slot, family: kept.family },
        'before',
        shown,
        kept,
      );
      return {};
    },
  },
} satisfies Partial<AppTools>;
