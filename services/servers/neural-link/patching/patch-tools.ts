import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { CodeQuery, FoundMethod } from '../../../apps/sources/find-code.ts';
import type { SourceFile } from '../../../apps/sources/modules.ts';
import { fileOf } from '../../../apps/sources/source-map.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs, AppCall, AppTools } from '../driver.ts';
import type { Change as Splicing } from './code/splice.ts';
import type { PatchingDependencies } from './dependencies.ts';
import { report } from './hot-update.ts';
import { askIfShared, codeOn } from './other-tabs.ts';
import { type PageCode, readPageCode } from './page-code.ts';
import { readRequest } from './patch-request.ts';
import type { Plan, PatchSet } from './patch-set.ts';
import { changeOf } from './patch-undo.ts';
import { definitionOf, labelOf } from './patch.ts';
import type { Patches } from './patches.ts';
import { findIn } from './source-tools.ts';
import { findUnlistedFile } from './unlisted-file.ts';

const WRITTEN =
  'This patch cannot be made in memory, so the file on disk was edited. revert_patch or undo restores it.';

export function patchTools(context: PatchingDependencies, patches: Patches): Pick<AppTools, 'patch_code'> {
  const findMethod = (session: AppSession, page: PageCode, names: CodeQuery): Promise<FoundMethod> =>
    findIn(context, session, names, (query) => patches.code.call('findMethod', page, query));

  const findFile = ({ server }: PatchSet, page: PageCode, name: string): Promise<SourceFile> =>
    patches.code.call('findFile', page, {
      name,
      styleSheets: page.styleSheets.flatMap((href) =>
        server && href.startsWith(server.base) ? server.linkedStyleUrl(href) : [],
      ),
      basePath: fileOf(server?.base ?? ''),
    });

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
    const { source } = request;
    const usual = await patches.open(session, page, call);
    const find = async (): Promise<[SourceFile, Splicing]> => {
      if ('file' in request) {
        const found = await findFile(usual, page, request.file).catch(async (error: unknown) => {
          const isUnlisted = page.bundler !== undefined && ToolError.from(error).code === 'NOT_FOUND';
          return (
            (isUnlisted && (await findUnlistedFile(context, call.project, request.file))) ||
            Promise.reject(ToolError.from(error))
          );
        });
        return [found, { key: '', source, oldText: request.oldText }];
      }
      const found = await findMethod(session, page, request.names);
      if (!found.library) return [found, { key: found.key, source }];
      const cause = `${found.key} is in a library (${found.file}), which cannot be patched.`;
      throw new ToolError('UNSUPPORTED', cause, "Patch the app's code that uses it.");
    };
    // Without the plugin, only the dev server can compile some languages, and it reads them from the disk.
    const isUncompilable =
      usual.transport.reach === 'this tab' &&
      (await patches.code.call('needsCompiler', (await usual.exclusive(find))[0].file));
    const patchSet = isUncompilable ? patches.openOnDisk(session, page, call) : usual;
    if (applies) await askIfShared(context, patchSet, session, call, source);
    return patchSet.exclusive(async () =>
      use(await patchSet.plan(...(await find()), agent.name, page), patchSet),
    );
  }

  return {
    patch_code: {
      preview: (args, call) =>
        withPlan(args, call, ({ to, patch }, { isOnDisk }) => ({
          kind: 'code',
          subject: `${isOnDisk ? 'Write to disk: ' : ''}${patch.oldText === undefined ? labelOf(to, patch) : to.file}:${patch.line}`,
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
            const onDisk = patchSet.isOnDisk ? 'has been edited' : 'is unchanged';
            await patchSet.warn(`${call.agent.name} hot-patched ${label}. The file on disk ${onDisk}.`);
            const values = [{ path: label, before: patch.before, after: patch.after }];
            call.record({
              ...changeOf(`Patch ${label}`, values, [plan], patchSet, call.session),
              authorize: codeOn(context, 'after', values, patchSet, call.session),
            });
            const result = report([outcome], call.session);
            const note = [patchSet.isOnDisk && WRITTEN, result.note].filter(Boolean).join(' ') || undefined;
            return { ...place, appliesTo: patchSet.transport.reach, ...result, note };
          },
          { applies: true },
        ),
    },
  };
}
