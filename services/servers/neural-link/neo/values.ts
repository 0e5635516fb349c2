import { isDeepStrictEqual } from 'node:util';
import type { Side } from '../../../apps/undo/change.ts';
import { isRecord } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Preview } from '../../../core/pipeline/call.ts';
import type { AppCall } from '../driver.ts';
import { valuesPreview } from '../previews.ts';
import { NeoApp, type Values } from './app.ts';
import { changedSince } from './errors.ts';
import { isInstance } from './fitting.ts';

const JSON_TYPES = ['Object', 'Array', 'String', 'Number', 'Boolean'];

/** A planned write to some values of one instance. */
export interface Write {
  id: string;
  label: string;
  /** What each path is to become. */
  wanted: Values;
  /** Where the paths lie on the instance. */
  prefix: string;
  /** Further paths that `restore` needs to know on each side. */
  context?: string[];
  apply(app: NeoApp): Promise<unknown>;
  restore(app: NeoApp, to: Values, from: Values): Promise<unknown>;
}

async function readSide(app: NeoApp, { id, prefix, wanted, context = [] }: Write): Promise<Values> {
  const paths = [...Object.keys(wanted), ...context];
  const values = await app.read(
    id,
    paths.map((path) => prefix + path),
  );
  return Object.fromEntries(paths.map((path) => [path, configOf(path, values[prefix + path])]));
}

/** Neo.mjs destroys a layout that it replaces, and makes the same again from its snapshot. */
function configOf(path: string, value: unknown): unknown {
  if (path !== 'layout' || !isInstance(value)) return value;
  const { id, className, remote, listeners, containerId, ...config } = value;
  return config;
}

/** Says why the old values could not be written back: only JSON crosses the wire. */
async function obstacleToUndo(
  app: NeoApp,
  { id, prefix, wanted }: Write,
  before: Values,
): Promise<string | undefined> {
  const paths = Object.keys(wanted).filter((path) => path !== 'layout');
  const typePath = (path: string): string => `${prefix}${path}.constructor.name`;
  const unclear = paths.filter((path) => ['undefined', 'string'].includes(typeof before[path]));
  const types = unclear.length > 0 ? await app.read(id, unclear.map(typePath)) : {};
  for (const path of paths) {
    const type = types[typePath(path)] as string | undefined;
    if (type && !JSON_TYPES.includes(type)) return `${path} held a ${type}`;
    if (holdsInstance(before[path])) return `${path} held an instance`;
  }
  return undefined;
}

function holdsInstance(value: unknown): boolean {
  if (typeof value !== 'object' || value === null) return false;
  return isInstance(value) || Object.values(value).some(holdsInstance);
}

export async function previewWrite(write: Write, call: AppCall): Promise<Preview> {
  const app = new NeoApp(call);
  const before = await readSide(app, write);
  const obstacle = await obstacleToUndo(app, write, before);
  const subject = obstacle ? `${write.id} (cannot be undone: ${obstacle})` : write.id;
  return valuesPreview(subject, Object.entries(write.wanted), (path) => before[path]);
}

/** Neo.mjs reports success for a value that it drops, such as one that a binding overwrites at once. */
async function whyIgnored(app: NeoApp, id: string, paths: string[]): Promise<string> {
  const bindings = await app.read(
    id,
    paths.flatMap((path) => [`bind.${path}`, `bind.${path}.name`]),
  );
  return Object.values(bindings).some((binding) => binding !== undefined)
    ? 'It is bound to state: change that with modify_state_provider.'
    : 'It may be read-only, or of another type. get_console_logs may say more.';
}

/** Makes the write and records it. */
export async function runWrite(write: Write, call: AppCall): Promise<{ success: true; note?: string }> {
  const app = new NeoApp({ session: call.session });
  const paths = Object.keys(write.wanted);
  const [earlier, readsAtOnce] = await Promise.all([readSide(app, write), app.canCall()]);
  const obstacle = await obstacleToUndo(app, write, earlier);
  // Sent together, and taken in order, so that no other agent's write comes between them.
  const [before, failure, after] = await Promise.all([
    readsAtOnce ? readSide(app, write) : earlier,
    write.apply(app).then(
      () => undefined,
      (error: unknown) => ToolError.from(error),
    ),
    readSide(app, write),
  ]);
  const sides: Record<Side, Values> = { before, after };
  const changed = paths.filter((path) => !isDeepStrictEqual(before[path], after[path]));
  const ignored = paths.filter(
    (path) => !changed.includes(path) && !contains(after[path], write.wanted[path]),
  );
  if (changed.length === 0 && failure) throw failure;
  const kept = `${write.id} kept its ${ignored.join(', ')}.`;
  if (ignored.length === paths.length)
    throw new ToolError('APP_ERROR', kept, await whyIgnored(app, write.id, ignored));

  call.record({
    label: write.label,
    values: paths.map((path) => ({ path, before: before[path], after: after[path] })),
    spots: paths.map((path) => ({ owner: write.id, path: write.prefix + path, name: path })),
    async restore(to) {
      if (obstacle)
        throw new ToolError(
          'CONFLICT',
          `"${write.label}" cannot be undone: ${obstacle}.`,
          'Reload the app to get it back.',
        );
      const from = sides[to === 'before' ? 'after' : 'before'];
      const now = await readSide(app, write);
      const moved = paths.find(
        (path) => !isSame(now[path], from[path]) && !isSame(now[path], sides[to][path]),
      );
      if (moved !== undefined) throw changedSince(`${moved} of ${write.id}`);
      await write.restore(app, sides[to], from);
      const result = await readSide(app, write);
      const stuck = changed.find(
        (path) => isSame(result[path], from[path]) && !isSame(from[path], sides[to][path]),
      );
      if (stuck !== undefined)
        throw new ToolError(
          'CONFLICT',
          `${write.id} kept its ${stuck}.`,
          await whyIgnored(app, write.id, [stuck]),
        );
      await app.rendered();
    },
  });
  if (failure) {
    throw new ToolError(
      'APP_ERROR',
      `${failure.message} By then, ${changed.join(', ')} had changed.`,
      'undo takes that back.',
    );
  }
  await app.rendered();
  const added = changed.filter((path) => before[path] === undefined && !obstacle);
  const notes = [
    ignored.length > 0 && `${kept} ${await whyIgnored(app, write.id, ignored)}`,
    obstacle && `This cannot be undone: ${obstacle}.`,
    added.length > 0 &&
      `${write.id} had no ${added.join(', ')}, so nothing may render from it. Undo leaves null there.`,
  ].filter(Boolean);
  return { success: true, ...(notes.length > 0 && { note: notes.join(' ') }) };
}

/** Null stands for a value that is not set, since JSON cannot say undefined. */
function isSame(a: unknown, b: unknown): boolean {
  return isDeepStrictEqual(a ?? null, b ?? null);
}

/** Neo.mjs adds to what it is given: base classes to `cls`, defaults to a layout. */
function contains(actual: unknown, wanted: unknown): boolean {
  if (isRecord(actual))
    return !isRecord(wanted) || Object.keys(wanted).every((key) => contains(actual[key], wanted[key]));
  if (Array.isArray(actual))
    return [wanted ?? []].flat().every((one) => actual.some((member) => contains(member, one)));
  return isSame(actual, wanted);
}
