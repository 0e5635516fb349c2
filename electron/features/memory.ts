import { join } from 'node:path';
import { dialog } from 'electron';
import { live, type WindowContext } from '../ipc/feature.ts';

export function memoryFeature({ host, window }: WindowContext) {
  const { core } = host.servers['memory-core'];
  return {
    methods: {
      /** How many turns come before this memory in its conversation. */
      async placeOf(project: string, id: string): Promise<number | undefined> {
        return (await (await core.archiveOf({ project })).conversations()).placeOf(id);
      },
      /** Undefined if the person cancels. */
      async chooseBackup(): Promise<string | undefined> {
        const { filePaths } = await dialog.showOpenDialog(window, {
          defaultPath: join(host.home, 'backups'),
          filters: [{ name: 'Backups', extensions: ['jsonl'] }],
          properties: ['openFile'],
        });
        return filePaths[0];
      },
    },
    feeds: {
      state: live(() => ({ changes: core.changes, projects: core.projects.list() }), [core, 'changed']),
    },
  };
}
