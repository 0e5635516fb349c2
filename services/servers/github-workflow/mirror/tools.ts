import { ToolError } from '../../../base/tool-error.ts';
import type { Connect, Tools } from '../tool-parts.ts';
import { issueFile, MirrorFolder } from './folder.ts';

export function mirrorTools(connect: Connect): Tools<'sync_all' | 'get_local_issue_by_id'> {
  const syncing = new Set<string>();

  return {
    async sync_all(_, call) {
      const { project } = call;
      if (syncing.has(project)) {
        throw new ToolError(
          'CONFLICT',
          'This project is being synced, or a sync waits for approval.',
          'Wait for that to end.',
        );
      }
      syncing.add(project);
      try {
        const start = new Date();
        const github = await connect(call);
        const { Sync } = await import('./sync.ts');
        const folder = new MirrorFolder(project);
        const { linkedTo } = folder;
        const subject = 'Write the mirror of GitHub outside .sightline/github, where a link leads';
        if (linkedTo) await call.escalate('external', { kind: 'text', subject, text: linkedTo });
        const state = await folder.loadState(github.name);
        const report = await new Sync(github, folder, state, call).run().finally(async () => {
          // A sync that failed at once must not tie the folder to a mistyped repository.
          if (Object.keys(state.issues).length > 0) await folder.saveState(state);
        });
        const end = new Date();
        const durationMs = end.getTime() - start.getTime();
        return {
          ...report,
          timing: { startTime: start.toISOString(), endTime: end.toISOString(), durationMs },
        };
      } finally {
        syncing.delete(project);
      }
    },

    async get_local_issue_by_id({ issue_number }, { project }) {
      const folder = new MirrorFolder(project);
      const file = issueFile(Number(issue_number.replace('#', '')));
      const content = await folder.read(file);
      if (content !== undefined) return { filePath: folder.pathOf(file), content };
      throw new ToolError(
        'NOT_FOUND',
        `There is no ${folder.pathOf(file)}.`,
        'Check the number, or call sync_all.',
      );
    },
  };
}
