import { DEFAULT_HOME } from '../../base/home.ts';
import { builtFile } from '../../base/package.ts';

export interface ShimCommand {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/** Whole paths only, since a client that starts from a desktop has no PATH to Node. Electron can act as Node. */
export function shimCommand(home: string, args: string[]): ShimCommand {
  const env = {
    ...('electron' in process.versions && { ELECTRON_RUN_AS_NODE: '1' }),
    ...(home !== DEFAULT_HOME && { SIGHTLINE_HOME: home }),
  };
  return {
    command: process.execPath,
    args: [builtFile('sightline.js'), 'mcp', ...args],
    ...(Object.keys(env).length > 0 && { env }),
  };
}
