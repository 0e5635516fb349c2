import { resolve } from 'node:path';
import { expandHome, isFolder } from '../../base/files/folders.ts';
import { PROBE_VARIABLE, WORKSPACE_VARIABLE } from '../../base/variables.ts';
import type { Sender } from '../host-request.ts';

/** Says who a shim speaks for, from its flags and its environment. */
export function senderOf(agent: string | undefined, named: string | undefined): Sender {
  // With no folder open, an editor leaves its placeholder as it is, or empties it.
  const isNamed = Boolean(named) && !named?.includes('${');
  const workspace = expandHome(process.env[WORKSPACE_VARIABLE] ?? '');
  const project = isNamed ? expandHome(named ?? '') : isFolder(workspace) ? workspace : '.';
  return {
    agent,
    project: resolve(project),
    isProjectGuessed: !isNamed,
    isProbe: process.env[PROBE_VARIABLE] !== undefined,
  };
}
