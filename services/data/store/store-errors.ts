import { messageOf } from '../../base/errors.ts';
import { ToolError } from '../../base/tool-error.ts';

export function isRemote(location: string): boolean {
  return location.startsWith('s3://');
}

/**
 * Whether another host committed first, or pruning removed the version that the operation started
 * from.
 */
export function isRace(error: unknown): boolean {
  return /commit conflict|incompatible transaction|too many concurrent|not found/i.test(messageOf(error));
}

export function storeError(error: unknown, location: string): ToolError {
  if (error instanceof ToolError) return error;
  // LanceDB's messages repeat their cause and include Rust source locations, so both are removed.
  const detail = messageOf(error)
    .replace(/,? (location: )?\S+\.rs:\d+:\d+/g, '')
    .replace(/(?<!\s)\s+Caused by:.*/s, '')
    .replace(/lance error: |LanceError\(\w+\): /g, '')
    .slice(0, 400);
  const unavailable = (state: string, hint: string): ToolError =>
    new ToolError('UNAVAILABLE', `The store at ${location} ${state}: ${detail}.`, hint, { cause: error });

  if (/no space left|quota exceeded|file too large|ENOSPC/i.test(messageOf(error))) {
    return unavailable('is out of disk space', 'Free some space and call again. What was saved is intact.');
  }
  if (/is closed/.test(detail)) return unavailable('was stopped during the call', 'Call again.');
  if (isRemote(location)) {
    return unavailable(
      'did not answer as expected',
      'Check "storage" in config.json and the AWS credentials.',
    );
  }
  if (/permission denied|read-only file system/i.test(detail)) {
    return unavailable('cannot be written', 'Correct the permissions of that folder.');
  }
  return unavailable(
    'is damaged or unreadable',
    /knowledge-[^/\\]*$/.test(location)
      ? 'It only mirrors the files of a project. Call manage_knowledge_base with delete, then with sync.'
      : 'Nothing was removed. Stop and start the database with manage_database to open its newest whole version. If it has none, restore that folder from a copy, or move it aside to start empty.',
  );
}
