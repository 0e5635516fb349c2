import { extname, relative } from 'node:path';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { isFileNamed } from '../../../apps/sources/file-names.ts';
import type { Change } from '../../../apps/undo/change.ts';
import { isInside, realPathOf } from '../../../base/files/real-path.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Preview } from '../../../core/pipeline/call.ts';
import type { AppCall, AppTools } from '../driver.ts';
import type { AppChecker } from './check/app-checker.ts';
import type { PatchSet } from './patch-set.ts';
import type { PatchedFile } from './patch.ts';
import type { Patches } from './patches.ts';
import { type FileWrite, planSave, writeAll } from './save.ts';

interface Save extends FileWrite {
  /** The path from the project's folder. */
  name: string;
  file: PatchedFile;
}

export function saveTool(patches: Patches, checker: AppChecker): Pick<AppTools, 'save_patch'> {
  /** Runs `use` under the patch set's lock, so that no patch comes between planning and writing. */
  async function withSaves<Result>(
    name: string | undefined,
    { session, project }: AppCall,
    use: (saves: Save[], patchSet: PatchSet) => Result | Promise<Result>,
  ): Promise<Result> {
    const patchSet = patches.patchSetOf(session);
    if (!patchSet) throw nothingToSave(name, session);
    return patchSet.exclusive(async () => {
      await patchSet.dropEnded();
      const files = name === undefined ? [...patchSet.files.values()] : patchSet.filesNamed(name);
      if (files.length === 0) throw nothingToSave(name, session);
      if (name !== undefined && files.length > 1) {
        const choices = files.map(({ file }) => file).join(', ');
        throw new ToolError(
          'AMBIGUOUS',
          `${name} names ${files.length} patched files.`,
          `Pass one of: ${choices}.`,
        );
      }
      const saves: Save[] = [];
      for (const file of files) {
        const write = await planSave(patches.code, file);
        saves.push({ ...write, file, name: nameInProject(write.path, project) });
      }
      return use(saves, patchSet);
    });
  }

  /** The files that a call means, if all their patches were made on disk. */
  async function writtenAlready(
    name: string | undefined,
    session: AppSession,
  ): Promise<string[] | undefined> {
    const filesIn = (patchSet?: PatchSet): PatchedFile[] =>
      (name === undefined ? patchSet && [...patchSet.files.values()] : patchSet?.filesNamed(name)) ?? [];
    await patches.editsOf(session)?.dropEnded();
    const files = filesIn(patches.editsOf(session)).map(({ file }) => file);
    return files.length > 0 && filesIn(patches.patchSetOf(session)).length === 0 ? files : undefined;
  }

  function endedFiles(name: string | undefined, session: AppSession): string[] {
    return patches.endedIn(session).filter((file) => name === undefined || isFileNamed(file, name));
  }

  function nothingToSave(name: string | undefined, session: AppSession): ToolError {
    const ended = endedFiles(name, session);
    if (ended.length > 0) {
      return new ToolError(
        'CONFLICT',
        `Nothing was written. The patches to ${ended.join(', ')} ended when the file changed on disk or the dev server restarted.`,
        'Read the file, make the change in it, and call check_app.',
      );
    }
    const labels = patches.patchSetOf(session)?.labels ?? [];
    const hint = labels.length > 0 ? `Patched now: ${labels.join(', ')}.` : 'patch_code makes one.';
    return new ToolError('NOT_FOUND', `${name ?? session.appName} has no patch to save.`, hint);
  }

  return {
    save_patch: {
      preview: async ({ file }, call) =>
        (await writtenAlready(file, call.session)) ? undefined : withSaves(file, call, previewOf),
      async run({ file }, call) {
        const files = await writtenAlready(file, call.session);
        if (files)
          return {
            success: true,
            files,
            note: 'These patches were made on disk, so there was nothing to write.',
          };
        const saves = await withSaves(file, call, async (planned, patchSet) => {
          // The write starts a hot update, through which the pages should keep their state.
          await patchSet.prepare();
          call.signal.throwIfAborted();
          const written: Save[] = [];
          try {
            await writeAll(planned, async (save) => {
              written.push(save);
              await patchSet.release(save.file);
            });
          } finally {
            if (written.length > 0) call.record(changeOf(written, patchSet));
          }
          return written;
        });
        const ended = endedFiles(file, call.session);
        // The files are written, so a page that cannot be checked does not fail the call.
        const { updated, ...check } = await checker
          .check(
            call,
            saves.map(({ path }) => path),
          )
          .catch((error: unknown) => ({
            updated: [],
            note: `The page was not checked: ${ToolError.from(error).message}`,
          }));
        return {
          success: true,
          files: saves.map(({ name }) => name),
          ...(ended.length > 0 && { endedBeforeSaving: ended }),
          ...check,
        };
      },
    },
  };
}

function nameInProject(path: string, project: string): string {
  const [folder, file] = [realPathOf(project), realPathOf(path)];
  if (isInside(folder, file)) return relative(folder, file).replaceAll('\\', '/');
  throw new ToolError(
    'FORBIDDEN',
    `${file} is outside the project, ${folder}, so nothing was written.`,
    'The person can save it in the Inspector. To save other files, name each as file.',
  );
}

function previewOf(saves: Save[]): Preview {
  const side = (which: 'before' | 'after'): string =>
    saves.map((save) => (saves.length > 1 ? `/* ${save.name} */\n` : '') + save[which]).join('\n');
  return {
    kind: 'code',
    subject: `Write to disk: ${saves.map(({ path }) => path).join(', ')}`,
    language: extname(saves[0]?.path ?? '').slice(1),
    before: side('before'),
    after: side('after'),
  };
}

/** An undo writes the old text back, and the dev server then updates the page as it does after any edit. */
function changeOf(saves: Save[], patchSet: PatchSet): Change {
  return {
    label: `Save ${saves.map(({ name }) => name).join(', ')}`,
    values: saves.map(({ name, before, after }) => ({ path: name, before, after })),
    spots: saves.map(({ path }) => ({ owner: path, path: 'the text' })),
    lasting: { holds: () => true, runsIn: patchSet.runsIn },
    authorize: (_, call) => call.checkDenial('code'),
    restore: (side) =>
      patchSet.exclusive(async () => {
        const undoing = saves.map((save) => ({ ...save, before: save.after, after: save.before }));
        await patchSet.prepare();
        await writeAll(side === 'before' ? undoing : saves, async ({ file }) => {
          // Any patch that the file has now was made on the other text, and ends as it would with an edit.
          const patched = patchSet.files.get(file.file);
          if (patched) await patchSet.release(patched);
          for (const patch of file.patches) patchSet.unsaved[side === 'before' ? 'add' : 'delete'](patch);
        });
      }),
  };
}
