import { DEFAULT_HOME } from '../../base/home.ts';
import { builtFile } from '../../base/package.ts';

export interface ShimCommand {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

/**
 * Uses absolute paths, because a client started from the desktop may not have Node on its PATH. In
 * the packaged app, Electron runs as Node.
 */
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
