import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isInside, realPathOf } from '../../../base/files/real-path.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Args, Result } from '../../../core/catalog/operations.ts';
import type { Call, Handler, Preview } from '../../../core/pipeline/call.ts';
import { noteOnErasedSummaries, overwrite } from '../corrections.ts';
import { editWithConsent, lossesOf } from '../losses.ts';
import type { MemoryCore } from '../memory-core.ts';
import { counted } from '../views.ts';
import { readBackup } from './read-backup.ts';
import { backupName, writeBackup } from './write-backup.ts';

type BackupArgs = Args<'memory-core', 'manage_database_backup'>;
type BackupResult = Result<'memory-core', 'manage_database_backup'>;

export function backupTool(core: MemoryCore): Handler<BackupArgs, BackupResult> {
  const { home } = core.host;

  function pathOf({ action, file }: BackupArgs, { project }: Call): string {
    if (file !== undefined) return resolve(project, file);
    if (action === 'export') return join(home, 'backups');
    throw new ToolError(
      'INVALID_ARGUMENT',
      'An import needs a file.',
      'Pass the path of a backup as "file".',
    );
  }

  /**
   * Whether a path needs no extra approval. An export into Sightline's home could be mistaken for a
   * journal file, and one into `.git` for a branch.
   */
  function isOrdinaryPlace(real: string, { action }: BackupArgs, { project }: Call): boolean {
    const isIn = (folder: string): boolean => isInside(realPathOf(folder), real);
    if (action === 'import') return isIn(project) || isIn(home);
    if (isIn(home)) return isIn(join(home, 'backups'));
    return isIn(project) && !isIn(join(project, '.git'));
  }

  function preview(args: BackupArgs, call: Call): Preview {
    const subject =
      args.action === 'import' ? 'Import a backup from' : `Export ${args.include.join(' and ')} to`;
    return { kind: 'text', subject, text: realPathOf(pathOf(args, call)) };
  }

  return {
    preview,
    async run(args, call) {
      const path = pathOf(args, call);
      try {
        if (!isOrdinaryPlace(realPathOf(path), args, call))
          await call.escalate('external', preview(args, call));
        return await (args.action === 'import' ? importFile : exportFiles)(core, path, args, call);
      } catch (error) {
        if (error instanceof ToolError || call.signal.aborted || !(error instanceof Error && 'code' in error))
          throw error;
        throw new ToolError(
          'UNAVAILABLE',
          `The ${args.action} failed: ${error.message}.`,
          'Check the path, its permissions and the free space.',
        );
      }
    },
  };
}

async function exportFiles(
  core: MemoryCore,
  path: string,
  { include }: BackupArgs,
  call: Call,
): Promise<BackupResult> {
  const kinds = [...new Set(include)];
  const namesFile = path.endsWith('.jsonl');
  if (namesFile && kinds.length > 1) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      'Memories and summaries go to a file each.',
      'Name a folder, or include only one kind.',
    );
  }
  if (namesFile && existsSync(path))
    throw new ToolError('CONFLICT', `${path} exists.`, 'Name a new file, or a folder.');

  const archive = await core.archiveOf(call);
  const time = new Date();
  const files: string[] = [];
  const exported: BackupResult['exported'] = {};
  for (const kind of kinds) {
    const file = namesFile ? path : join(path, backupName(kind, time));
    exported[kind] = await writeBackup(archive, kind, file, call.signal);
    files.push(file);
  }
  return {
    message: `Exported ${kinds.map((kind) => counted(exported[kind] ?? 0, kind)).join(' and ')}.`,
    exported,
    files,
  };
}

async function importFile(
  core: MemoryCore,
  path: string,
  args: BackupArgs,
  call: Call,
): Promise<BackupResult> {
  const { include, mode, reEmbed } = args;
  const { kind, rows } = await readBackup(path, core.rowMaker(call), call.signal);
  if (!include.includes(kind)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `${path} holds ${kind}, which "include" leaves out.`,
      'Leave "include" out.',
    );
  }
  const archive = await core.archiveOf(call);
  const before = await (await archive.open(kind)).count();
  if (rows.length === 0) {
    return { message: `${path} holds no records, so nothing was changed.`, imported: 0, total: before, mode };
  }
  if (mode === 'replace') {
    const text = `Erases the ${counted(before, kind)} of ${archive.name}, and puts the ${rows.length} of ${path} in their place.`;
    await call.escalate('destroy', { kind: 'text', subject: `Replace all ${kind}`, text });
  }

  const apply = async (): Promise<BackupResult> => {
    const collection = await archive.open(kind);
    const erased = await overwrite(archive, kind, rows, { replacesAll: mode === 'replace' });
    // The import has succeeded even if this fails, and `healthcheck` reports the failure.
    collection.optimize().catch(() => undefined);
    if (reEmbed) await collection.embedAgain();
    const total = await collection.count();
    return {
      message: `Imported ${counted(rows.length, kind)}, for a total of ${total}.${erased > 0 ? ` ${noteOnErasedSummaries(erased)}` : ''}`,
      imported: rows.length,
      total,
      mode,
    };
  };
  return editWithConsent(archive, call, async () => ({
    losses: mode === 'replace' ? [] : await lossesOf(archive, kind, rows),
    apply,
  }));
}
