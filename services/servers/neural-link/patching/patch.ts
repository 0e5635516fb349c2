import type { UnusedExports } from '../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { WorkerCalls } from '../../../base/async/worker-calls.ts';
import type { Change, Splice } from './code/splice.ts';
import type { CodeApi } from './code.worker.ts';
import type { PageCode } from './page-code.ts';

export type Code = WorkerCalls<CodeApi>;

export interface Patch extends Change, Omit<Splice, 'text'> {
  agent: string;
  /** Differs from `before` when it replaces an earlier patch to the same definition. */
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

/** A way to make a page run other text for a file than the disk has. */
export interface PatchTransport {
  /** Who runs the patches, for the agent and the person to read. */
  readonly reach: 'this tab' | 'every tab on the dev server';
  read(source: { file: string; text: string; scripts: string[] }, page: PageCode): Promise<Unpatched>;
  /** Begins a hot update from one state of a file to another. If it throws, nothing has changed. */
  update(from: PatchedFile, to: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Goes back to an earlier state of a file, without waiting for a page that may not answer. */
  withdraw(earlier: PatchedFile, target: UpdateTarget): Promise<void>;
  /** Takes the update on from modules that have declined it. */
  passOn(declined: string[], target: UpdateTarget): Promise<void>;
  /** False once an edit or a restart of the server has ended the file's patches. Undefined if it is out of reach. */
  holds(file: PatchedFile): Promise<boolean | undefined>;
}

export function labelOf({ file }: PatchedFile, { key }: Change): string {
  return `${key} in ${file}`;
}
