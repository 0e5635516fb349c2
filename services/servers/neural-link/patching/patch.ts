import type { UnusedExports } from '../../../../client/core/hot-updates.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { WorkerCalls } from '../../../base/async/worker-calls.ts';
import type { Change, Splice } from './code/splice.ts';
import type { CodeApi } from './code.worker.ts';
import type { PageCode } from './page-code.ts';

export type Code = WorkerCalls<CodeApi>;

export interface Patch extends Change, Omit<Splice, 'text'> {
  agent: string;
  /** The code with no patch. It differs from `before` when this patch replaces an earlier one. */
  unpatched: string;
}

/** A file with the patches that it runs with, in the order in which they were made. */
export interface PatchedFile {
  file: string;
  /** The URLs of the scripts that the dev server makes of it. */
  scripts: string[];
  original: string;
  text: string;
  patches: Patch[];
  /** The file as it was when first patched. Absent if it could not be found on this machine. */
  onDisk?: { path: string; text: string };
}

export type Unpatched = Pick<PatchedFile, 'original' | 'onDisk'>;

/** The page that an update is sent to, and watched in. */
export interface UpdateTarget {
  session: AppSession;
  page: PageCode;
  unusedExports: UnusedExports;
}

export function labelOf({ file }: PatchedFile, { key }: Change): string {
  return `${key} in ${file}`;
}

/** The key of the definition that a patch replaces or lies in. A patch outside any has only its own key. */
export function definitionOf({ key, within }: Patch): string {
  return within ?? key;
}
