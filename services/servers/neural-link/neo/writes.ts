import { isRecord } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { refuseScript } from '../../../core/policy/markup.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import { leavesOf } from '../previews.ts';
import { NeoApp, type Values } from './app.ts';
import { requireProvider } from './data.ts';
import { isInstance } from './fitting.ts';
import { refuseMachinery, refuseReflection } from './guard.ts';
import { previewWrite, runWrite, type Write } from './values.ts';

/** Neo.mjs sends these to the page's thread, so they hold no functions or instances. */
const PLAIN_CONFIG = /^(style|wrapperStyle|cls|wrapperCls|vdom)$/;

function requireSome(values: Values | undefined, argument: string): asserts values is Values {
  if (values && Object.keys(values).length > 0) return;
  const problem = values ? 'is empty' : 'is missing: expected object';
  throw new ToolError('INVALID_ARGUMENT', `"${argument}" ${problem}.`, 'Name at least one value to write.');
}

async function planProperties(
  { id, properties }: AppArgs<'set_instance_properties'>,
  call: AppCall,
): Promise<Write> {
  requireSome(properties, 'properties');
  refuseScript(properties);
  const paths = Object.keys(properties);
  paths.forEach(refuseReflection);
  if ('id' in properties)
    throw new ToolError(
      'INVALID_ARGUMENT',
      'An instance cannot change its id.',
      'Leave "id" out of properties.',
    );

  const roots = paths.filter((path) => path.includes('.')).map((path) => path.replace(/\..*/s, ''));
  const current = await new NeoApp(call).read(id, ['className', ...roots]);
  refuseMachinery(current.className, id);
  // Neo.mjs would make a field with a dot in its name, so a path is written as the whole of its config.
  const wanted: Values = {};
  for (const [path, value] of Object.entries(properties)) {
    const [root = '', ...steps] = path.split('.');
    wanted[root] = withValue(root in wanted ? wanted[root] : current[root], steps, value);
  }
  // JSON drops a function without a trace, so no reading can show that another config would survive the trip.
  const fragile = roots.find((root) => !PLAIN_CONFIG.test(root) && current[root] instanceof Object);
  if (fragile !== undefined) {
    throw new ToolError(
      'UNSUPPORTED',
      `Neo.mjs can only replace ${fragile} as a whole, which would lose any function, class or date in it.`,
      `If it holds none, pass all of ${fragile}. Otherwise use call_method.`,
    );
  }

  const set = (app: NeoApp, values: Values) =>
    app.send('set_instance_properties', { id, properties: values });
  return {
    id,
    label: `set ${paths.join(', ')} on ${id}`,
    wanted,
    prefix: '',
    context: 'style' in wanted ? ['wrapperStyle'] : [],
    apply: (app) => set(app, wanted),
    async restore(app, to, from) {
      // A style stays on the element, by way of wrapperStyle, until it is given another value.
      if (isRecord(from.style)) {
        const underneath = isRecord(to.wrapperStyle) ? to.wrapperStyle : {};
        const style = Object.fromEntries(
          Object.keys(from.style).map((key) => [key, underneath[key] ?? null]),
        );
        await set(app, { wrapperStyle: { ...underneath, ...style }, style });
      }
      await set(app, Object.fromEntries(Object.keys(wanted).map((key) => [key, to[key] ?? null])));
    },
  };
}

function withValue(holder: unknown, [step, ...rest]: string[], value: unknown): unknown {
  if (step === undefined) return value;
  if (isInstance(holder)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The path leads into another instance, ${holder.id}.`,
      `Set ${step} with that id.`,
    );
  }
  const copy = (
    Array.isArray(holder) ? [...(holder as unknown[])] : { ...(isRecord(holder) && holder) }
  ) as Values;
  copy[step] = withValue(copy[step], rest, value);
  return copy;
}

async function planState(
  { providerId: id, data, action }: AppArgs<'modify_state_provider'>,
  call: AppCall,
): Promise<Write> {
  if (action) throw new ToolError('UNSUPPORTED', 'A Neo.mjs state provider takes no actions.', 'Pass data.');
  requireSome(data, 'data');
  refuseScript({ data });
  const leaves = leavesOf(data);
  for (const [path] of leaves) refuseReflection(path);
  await requireProvider(new NeoApp(call), id);

  return {
    id,
    label: `set ${leaves.map(([path]) => path).join(', ')} in ${id}`,
    wanted: Object.fromEntries(leaves),
    prefix: 'data.',
    apply: (app) => app.send('modify_state_provider', { providerId: id, data }),
    async restore(app, to) {
      for (const [path, value] of Object.entries(to)) await restoreState(app, id, path, value);
    },
  };
}

async function restoreState(app: NeoApp, id: string, path: string, value: unknown): Promise<unknown> {
  // setData only merges, so it cannot put an object back in the place of a plain value.
  if (isRecord(value) && (await app.canCall())) await app.call(id, 'processDataObject', { [path]: value });
  return app.send('modify_state_provider', { providerId: id, data: { [path]: value ?? null } });
}

export const writeTools = {
  set_instance_properties: {
    preview: async (args, call) => previewWrite(await planProperties(args, call), call),
    run: async (args, call) => runWrite(await planProperties(args, call), call),
  },
  modify_state_provider: {
    preview: async (args, call) => previewWrite(await planState(args, call), call),
    run: async (args, call) => runWrite(await planState(args, call), call),
  },
} satisfies Partial<AppTools>;
