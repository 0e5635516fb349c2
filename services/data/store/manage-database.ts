import type { Handler } from '../../core/pipeline/call.ts';
import type { Owner } from './spec.ts';
import type { Storage } from './storage.ts';

/**
 * There is no database process. Stopping closes the files, for example so that they can be moved.
 */
export function manageDatabase(
  storage: Storage,
  owner: Owner,
): Handler<{ action: 'start' | 'stop' }, { status: 'running' | 'stopped'; message: string }> {
  return {
    preview: ({ action }) => ({
      kind: 'text',
      subject: `${action === 'start' ? 'Start' : 'Stop'} the database`,
      text:
        action === 'start' ? 'Its tools work again.' : 'Its tools fail for all agents. No data is removed.',
    }),
    async run({ action }) {
      const status = action === 'start' ? 'running' : 'stopped';
      const isChange = storage.isRunning(owner) !== (action === 'start');
      if (action === 'start') storage.start(owner);
      else await storage.stop(owner);
      return { status, message: `The ${owner} database is ${isChange ? 'now' : 'already'} ${status}.` };
    },
  };
}
