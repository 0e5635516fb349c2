import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { CodeQuery, FoundMethod } from '../../../apps/sources/find-code.ts';
import type { Change, Side } from '../../../apps/undo/change.ts';
import type { SourceFile } from '../../../apps/sources/modules.ts';
import { fileOf } from '../../../apps/sources/source-map.ts';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import type { PatchingDependencies } from './dependencies.ts';
import type { Outcome } from './hot-update.ts';
import { askForOtherTabs } from './other-tabs.ts';
import { type PageCode, readPageCode } from './page-code.ts';
import { readRequest } from './patch-request.ts';
import type { Plan, PatchSet } from './patch-set.ts';
import { changeOf, type Move } from './patch-undo.ts';
import { definitionOf, labelOf, type Patch, type PatchedFile } from './patch.ts';
import type { Patches } from './patches.ts';
import { findIn } from './source-tools.ts';

const MAX_ERRORS = 3;

export function patchTools(
  context: PatchingDependencies,
  patches: Patches,
): Pick<AppTools, 'patch_code' | 'revert_patch'> {
  const findMethod = (session: AppSession, page: PageCode, names: CodeQuery): Promise<FoundMethod> =>
    findIn(context, session, names, (query) => patches.code.call('findMethod', page, query));

  const findFile = ({ server }: PatchSet, page: PageCode, name: string): Promise<SourceFile> =>
    patches.code.call('findFile', page, {
      name,
      styleSheets: page.styleSheets
        .filter((href) => href.startsWith(server.base))
        .map((href) => server.linkedStyleUrl(href)),
      basePath: fileOf(server.base),
    });

  async function askIfShared(
    patchSet: PatchSet,
    { origin }: AppSession,
    call: Call,
    code: string,
  ): Promise<void> {
    if (patchSet.transport.reach !== 'this tab')
      await askForOtherTabs(context.bridge.sessions, origin, call, code);
  }

  /** An undo or a redo that puts an agent's code back in force must pass the same checks as the patch. */
  const codeOn =
    (side: Side, values: Change['values'], patchSet: PatchSet, session: AppSession): Change['authorize'] =>
    async (to, call) => {
      if (to !== side) return;
      await call.checkDenial('code');
      await askIfShared(patchSet, session, call, values.map((value) => value[side]).join('\n\n'));
    };

  /** Runs `use` under the patch set's lock, so that nothing changes between planning and applying. */
  async function withPlan<Result>(
    args: AppArgs<'patch_code'>,
    call: AppCall,
    use: (plan: Plan, patchSet: PatchSet) => Result | Promise<Result>,
    { applies = false } = {},
  ): Promise<Result> {
    const { session, agent } = call;
    const request = readRequest(args);
    const page = await readPageCode(context.sources, session);
    const patchSet = await patches.open(session, page, call);
    if (applies) await askIfShared(patchSet, session, call, request.source);
    return patchSet.exclusive(async () => {
      const { source } = request;
      if ('file' in request) {
        const found = await findFile(patchSet, page, request.file);
        return use(
          await patchSet.plan(found, { key: '', source, oldText: request.oldText }, agent.name, page),
          patchSet,
        );
      }
      const found = await findMethod(session, page, request.names);
      if (found.library) {
        const cause = `${found.key} is in a library (${found.file}), which cannot be patched.`;
        throw new ToolError('UNSUPPORTED', cause, "Patch the app's code that uses it.");
      }
      return use(await patchSet.plan(found, { key: found.key, source }, agent.name, page), patchSet);
    });
  }

  /** The patches that a call of revert_patch means: of a function, of a component or file, or all. */
  async function chosen(
    { file: fileName, className, methodName }: AppArgs<'revert_patch'>,
    session: AppSession,
  ) {
    const patchSet = patches.patchSetOf(session);
    await patchSet?.dropEnded();
    const files = [...(patchSet?.files.values() ?? [])];
    const page = await readPageCode(context.sources, session);
    // The Inspector names a file as className, and a patch by its key.
    const named =
      fileName === undefined
        ? files.filter(({ file }) => file === className)
        : (patchSet?.filesNamed(fileName) ?? []);
    const hasKey = named.some((file) => file.patches.some(({ key }) => key === methodName));
    const isByFile = fileName !== undefined || (named.length > 0 && (methodName === undefined || hasKey));
    const scope =
      files.length === 0 || className === undefined || isByFile
        ? undefined
        : await scopeOf(session, page, { className, methodName });
    const isChosen = (file: PatchedFile, patch: Patch): boolean => {
      const key = definitionOf(patch);
      if (scope)
        return scope.file === file.file && (scope.key === undefined || `${key}.`.startsWith(`${scope.key}.`));
      if (isByFile && !named.includes(file)) return false;
      return methodName === undefined || patch.key === methodName || `.${key}`.endsWith(`.${methodName}`);
    };
    const choices = files
      .map((file) => ({ file, reverted: file.patches.filter((patch) => isChosen(file, patch)) }))
      .filter(({ reverted }) => reverted.length > 0);
    if (patchSet && choices.length > 0) return { patchSet, choices };

    const labels = patchSet?.labels ?? [];
    const subject = [fileName ?? className, methodName].filter(Boolean).join('.') || session.appName;
    const hint =
      labels.length > 0 ? `Patched now: ${labels.join(', ')}.` : 'A patch ends when its file is edited.';
    throw new ToolError('NOT_FOUND', `${subject} has no patch to revert.`, hint);
  }

  async function scopeOf(
    session: AppSession,
    page: PageCode,
    names: CodeQuery,
  ): Promise<{ file: string; key?: string }> {
    if (names.methodName !== undefined) return findMethod(session, page, names);
    return findIn(context, session, names, (query) => patches.code.call('findClass', page, query));
  }

  return {
    patch_code: {
      preview: (args, call) =>
        withPlan(args, call, ({ to, patch }) => ({
          kind: 'code',
          subject: `${patch.oldText === undefined ? labelOf(to, patch) : to.file}:${patch.line}`,
          language: patch.language,
          before: patch.before,
          after: patch.after,
          editableArgument: patch.oldText === undefined ? 'source' : 'newText',
        })),
      run: (args, call) =>
        withPlan(
          args,
          call,
          async (plan, patchSet) => {
            call.signal.throwIfAborted();
            const { from, to, patch } = plan;
            const place = { success: true, name: definitionOf(patch), file: to.file, line: patch.line };
            if (from.text === to.text)
              return { ...place, stateKept: true, note: 'That code already runs. Nothing changed.' };

            const outcome = await patchSet.apply(plan, call.session);
            const label = labelOf(to, patch);
            await patchSet.warn(`${call.agent.name} hot-patched ${label}. The file on disk is unchanged.`);
            const values = [{ path: label, before: patch.before, after: patch.after }];
            call.record({
              ...changeOf(`Patch ${label}`, values, [plan], patchSet, call.session),
              authorize: codeOn('after', values, patchSet, call.session),
            });
            return { ...place, appliesTo: patchSet.transport.reach, ...report([outcome], call.session) };
          },
          { applies: true },
        ),
    },
    revert_patch: {
      async preview(args, { session }) {
        const { choices } = await chosen(args, session);
        const labels = choices.flatMap(({ file, reverted }) => reverted.map((patch) => labelOf(file, patch)));
        return { kind: 'text', subject: 'Put the original code back', text: labels.join('\n') };
      },
      async run(args, call) {
        const { patchSet } = await chosen(args, call.session);
        return patchSet.exclusive(async () => {
          const moves: Move[] = [];
          const outcomes: Outcome[] = [];
          for (const { file: from, reverted } of (await chosen(args, call.session)).choices) {
            const to = await patchSet.without(from, reverted);
            outcomes.push(await patchSet.move(from, to, outcomes.at(-1)?.session ?? call.session));
            moves.push({ from, to });
          }
          const values = moves.flatMap(({ from, to }) =>
            from.patches
              .filter((patch) => !to.patches.includes(patch))
              .map((patch) => ({ path: labelOf(from, patch), before: patch.after, after: patch.before })),
          );
          const reverted = values.map(({ path }) => path);
          await patchSet.warn(`${call.agent.name} reverted ${reverted.join(', ')}.`);
          call.record({
            ...changeOf(`Revert ${reverted.join(', ')}`, values, moves, patchSet, call.session),
            authorize: codeOn('before', values, patchSet, call.session),
          });
          return { success: true, reverted, ...report(outcomes, call.session) };
        });
      },
    },
  };
}

function report(outcomes: Outcome[], before: AppSession): object {
  const session = outcomes.at(-1)?.session ?? before;
  const reset = [...new Set(outcomes.flatMap((outcome) => outcome.reset))];
  const errors = [
    ...new Set(outcomes.flatMap((outcome) => outcome.errors.map(({ message }) => clip(message, 300)))),
  ];
  const reload = {
    reloaded: true,
    sessionId: session.id,
    note: 'No module could take the update in place, so the page reloaded.',
  };
  return {
    stateKept: session === before && reset.length === 0,
    ...(reset.length > 0 && { reset }),
    ...(session !== before && reload),
    ...(errors.length > 0 && { errors: errors.slice(0, MAX_ERRORS) }),
  };
}
