import { join } from 'node:path';
import { tempFolder } from './host.ts';

/** A throwaway user, so that no test touches the settings of a real client. */
export function throwawayUser() {
  const folder = tempFolder();
  const env = {
    HOME: folder,
    USERPROFILE: folder,
    APPDATA: join(folder, 'AppData'),
    XDG_CONFIG_HOME: join(folder, '.config'),
    CLAUDE_CONFIG_DIR: folder,
    CODEX_HOME: join(folder, '.codex'),
    GEMINI_CLI_HOME: folder,
  };
  return { folder, env };
}
