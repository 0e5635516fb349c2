import type { Side } from '../../../apps/undo/change.ts';
import type { WorkerCalls } from '../../../base/async/worker-calls.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import { readRequest } from '../patching/patch-request.ts';
import { NeoApp } from './app.ts';
import { changedSince, explain } from './errors.ts';
import type { FreeNamesApi } from './free-names.worker.ts';
import { refuseMachinery } from './guard.ts';
import {
  functionExpression,
  keyOf,
  type Method,
  MOVED,
  type Patched,
  patchScript,
  REGISTRY,
  switchScript,
} from './patch-scripts.ts';

function methodPatchOf(args: AppArgs<'patch_code'>): {
  className: string;
  methodName?: string;
  source: string;
} {
  const request = readRequest(args);
  if ('names' in request) return { ...request.names, source: request.source };
  throw byFile();
}

function byFile(): ToolError {
  return new ToolError(
    'UNSUPPORTED',
    'A Neo.mjs app is patched by method, not by file.',
    'Pass className and methodName.',
  );
}

function methodOf({ className, methodName }: { className: string; methodName?: string }): Method {
  if (methodName) return { className, methodName };
  throw new ToolError(
    'INVALID_ARGUMENT',
    '"methodName" is missing: expected string.',
    'inspect_class lists the methods of a class.',
  );
}

/** Empty for a method that the class does not have yet. */
async function sourceOf(app: NeoApp, method: Method): Promise<string> {
  try {
    return (await app.send('get_method_source', { ...method })).source;
  } catch (error) {
    if (error instanceof ToolError && error.message.startsWith('Method ')) return '';
    throw error;
  }
}

async function patchesOf(app: NeoApp): Promise<Record<string, Patched | undefined>> {
  return ((await app.read(app.session.id, [REGISTRY]))[REGISTRY] ?? {}) as Record<string, Patched>;
}

async function install(app: NeoApp, { className, methodName }: Method, source: string): Promise<void> {
  try {
    await app.send('patch_code', { className, methodName, source });
  } catch (error) {
    if (!(error instanceof ToolError)) throw error;
    if (error.message.includes('singleton'))
      return install(app, { className: `${className}.constructor`, methodName }, source);
    if (error.message !== MOVED) throw error;
    throw changedSince(`${className}.${methodName}`);
  }
}

/** Installs a script, and records the move between the two versions. Only approved code ever becomes a version. */
async function change(call: AppCall, verb: string, method: Method, script: string): Promise<string> {
  const app = new NeoApp({ session: call.session });
  const state = async () => {
    const [patches, source] = await Promise.all([patchesOf(app), sourceOf(app, method)]);
    return { version: patches[keyOf(method)]?.current ?? 0, source };
  };
  const before = await state();
  await install(app, method, script);
  const sides: Record<Side, typeof before> = { before, after: await state() };
  const path = `${method.className}.${method.methodName}`;
  call.record({
    label: `${verb} ${path}`,
    values: [{ path, before: before.source, after: sides.after.source }],
    spots: [{ owner: method.className, path: method.methodName }],
    async authorize(to, undoing) {
      if (to === (verb === 'revert' ? 'before' : 'after')) await undoing.checkDenial('code');
    },
    restore: (to) =>
      install(
        app,
        method,
        switchScript(method, sides[to === 'before' ? 'after' : 'before'].version, sides[to].version),
      ),
  });
  return before.source;
}

async function activePatches(
  call: AppCall,
  { file, className, methodName }: AppArgs<'revert_patch'>,
): Promise<Patched[]> {
  if (file !== undefined) throw byFile();
  const active = Object.values(await patchesOf(new NeoApp(call))).filter(
    (patched): patched is Patched =>
      !!patched?.current &&
      (className ?? patched.className) === patched.className &&
      (methodName ?? patched.methodName) === patched.methodName,
  );
  if (active.length > 0) return active;
  const what = [className, methodName].filter(Boolean).join('.');
  throw new ToolError(
    'NOT_FOUND',
    what ? `${what} is not patched.` : 'Nothing is patched.',
    'The original code is running.',
  );
}

function noteOn({ className, methodName }: Method, old: string, unseen: string[]): string | undefined {
  if (unseen.length > 0) {
    return `${unseen.join(', ')} ${unseen.length > 1 ? 'are' : 'is'} not global, and a patch cannot see its module's scope, so it will throw there. Name a class by its namespace, as in Neo.util.Array.`;
  }
  if (!old) return `${className} had no ${methodName}, so it was added, and nothing calls it yet.`;
  return /^on[A-Z]/.test(methodName)
    ? 'A listener that was bound before now still calls the old function.'
    : undefined;
}

export const codeTools = (parser: WorkerCalls<FreeNamesApi>) =>
  ({
    inspect_class: (args, call) => new NeoApp(call).send('inspect_class', args),

    get_method_source: (args, call) => new NeoApp(call).send('get_method_source', { ...methodOf(args) }),

    patch_code: {
      async preview(given, call) {
        const args = methodPatchOf(given);
        const app = new NeoApp(call);
        const method = methodOf(args);
        // The person is not asked about a patch that cannot be applied.
        refuseMachinery(method.className, method.methodName);
        functionExpression(args.source);
        const probe = await app.peer.request(
          'patch_code',
          { className: '-', methodName: '', source: '' },
          { signal: call.signal, repeatable: true },
        );
        if (JSON.stringify(probe).includes('disabled'))
          throw explain('Hot patching is disabled in this app.');
        const subject = `${method.className}.${method.methodName}`;
        const before = await sourceOf(app, method);
        return {
          kind: 'code',
          subject,
          language: 'javascript',
          before,
          after: args.source,
          editableArgument: 'source',
        };
      },
      async run(given, call) {
        const args = methodPatchOf(given);
        const method = methodOf(args);
        refuseMachinery(method.className, method.methodName);
        const expression = functionExpression(args.source);
        const script = patchScript(method, expression, await parser.call('freeNames', expression));
        const old = await change(call, 'patch', method, script);
        const { unseen = [] } = (await patchesOf(new NeoApp(call)))[keyOf(method)] ?? {};
        return { success: true, note: noteOn(method, old, unseen) };
      },
    },

    revert_patch: {
      async preview(args, call) {
        const names = (await activePatches(call, args)).map(
          ({ className, methodName }) => `${className}.${methodName}`,
        );
        return { kind: 'text', subject: 'Put the original code back', text: names.join('\n') };
      },
      async run(args, call) {
        const reverted: string[] = [];
        for (const { className, methodName, current } of await activePatches(call, args)) {
          const method = { className, methodName };
          await change(call, 'revert', method, switchScript(method, current, 0));
          reverted.push(`${className}.${methodName}`);
        }
        return { success: true, reverted };
      },
    },
  }) satisfies Partial<AppTools>;
