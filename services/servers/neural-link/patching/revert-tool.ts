import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { CodeQuery } from '../../../apps/sources/find-code.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import type { PatchingDependencies } from './dependencies.ts';
import { type Outcome, report } from './hot-update.ts';
import { codeOn } from './other-tabs.ts';
import { readPageCode } from './page-code.ts';
import type { PatchSet } from './patch-set.ts';
import { changeOf, type Move } from './patch-undo.ts';
import { definitionOf, labelOf, type Patch, type PatchedFile } from './patch.ts';
import type { Patches } from './patches.ts';
import { findIn } from './source-tools.ts';

type Args = AppArgs<'revert_patch'>;

export function revertTool(context: PatchingDependencies, patches: Patches): Pick<AppTools, 'revert_patch'> {
  async function scopeOf(session: AppSession, names: CodeQuery): Promise<{ file: string; key?: string }> {
    const page = await readPageCode(context.sources, session);
    return findIn<{ file: string; key?: string }>(context, session, names, (query) =>
      names.methodName === undefined
        ? patches.code.call('findClass', page, query)
        : patches.code.call('findMethod', page, query),
    );
  }

  /** The patches that a call means: those of a function, of a component or file, or all. */
  async function chosenIn(
    patchSet: PatchSet,
    { file: fileName, className, methodName }: Args,
    session: AppSession,
  ) {
    await patchSet.dropEnded();
    const files = [...patchSet.files.values()];
    // The Inspector names a file as className, and a patch by its key.
    const named =
      fileName === undefined ? files.filter(({ file }) => file === className) : patchSet.filesNamed(fileName);
    const hasKey = named.some((file) => file.patches.some(({ key }) => key === methodName));
    const isByFile = fileName !== undefined || (named.length > 0 && (methodName === undefined || hasKey));
    const scope =
      files.length === 0 || className === undefined || isByFile
        ? undefined
        : await scopeOf(session, { className, methodName });
    const isChosen = (file: PatchedFile, patch: Patch): boolean => {
      const key = definitionOf(patch);
      if (scope)
        return scope.file === file.file && (scope.key === undefined || `${key}.`.startsWith(`${scope.key}.`));
      if (isByFile && !named.includes(file)) return false;
      return methodName === undefined || patch.key === methodName || `.${key}`.endsWith(`.${methodName}`);
    };
    return files
      .map((file) => ({ patchSet, file, reverted: file.patches.filter((patch) => isChosen(file, patch)) }))
      .filter(({ reverted }) => reverted.length > 0);
  }

  async function chosen(args: Args, session: AppSession) {
    const patchSets = [patches.editsOf(session), patches.patchSetOf(session)].filter(
      (one) => one !== undefined,
    );
    const choices = (await Promise.all(patchSets.map((one) => chosenIn(one, args, session)))).flat();
    if (choices.length > 0) return choices;

    const labels = patchSets.flatMap((patchSet) => patchSet.labels);
    const subject =
      [args.file ?? args.className, args.methodName].filter(Boolean).join('.') || session.appName;
    const hint =
      labels.length > 0 ? `Patched now: ${labels.join(', ')}.` : 'A patch ends when its file is edited.';
    throw new ToolError('NOT_FOUND', `${subject} has no patch to revert.`, hint);
  }

  /** Adds the outcome of each update to `outcomes`, and returns the labels of the patches that it has reverted. */
  async function revertIn(
    patchSet: PatchSet,
    args: Args,
    call: AppCall,
    outcomes: Outcome[],
  ): Promise<string[]> {
    const current = (): AppSession => outcomes.at(-1)?.session ?? call.session;
    const moves: Move[] = [];
    for (const { file: from, reverted } of await chosenIn(patchSet, args, current())) {
      const to = await patchSet.without(from, reverted);
      outcomes.push(await patchSet.move(from, to, current()));
      moves.push({ from, to });
    }
    const values = moves.flatMap(({ from, to }) =>
      from.patches
        .filter((patch) => !to.patches.includes(patch))
        .map((patch) => ({ path: labelOf(from, patch), before: patch.after, after: patch.before })),
    );
    const reverted = values.map(({ path }) => path);
    if (reverted.length === 0) return [];
    await patchSet.warn(`${call.agent.name} reverted ${reverted.join(', ')}.`);
    call.record({
      ...changeOf(`Revert ${reverted.join(', ')}`, values, moves, patchSet, call.session),
      authorize: codeOn(context, 'before', values, patchSet, call.session),
    });
    return reverted;
  }

  return {
    revert_patch: {
      async preview(args, { session }) {
        const labels = (await chosen(args, session)).flatMap(({ patchSet, file, reverted }) =>
          reverted.map((patch) => labelOf(file, patch) + (patchSet.isOnDisk ? ' (on disk)' : '')),
        );
        return { kind: 'text', subject: 'Put the original code back', text: labels.join('\n') };
      },
      async run(args, call) {
        const outcomes: Outcome[] = [];
        const reverted: string[] = [];
        for (const patchSet of new Set((await chosen(args, call.session)).map((choice) => choice.patchSet)))
          reverted.push(...(await patchSet.exclusive(() => revertIn(patchSet, args, call, outcomes))));
        return { success: true, reverted, ...report(outcomes, call.session) };
      },
    },
  };
}
