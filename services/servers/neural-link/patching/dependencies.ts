import type { Bridge } from '../../../apps/bridge/bridge.ts';
import type { Sources } from '../../../apps/sources/sources.ts';
import type { Credentials } from '../../../core/agents/credentials.ts';
import type { Secrets } from '../../../core/secrets/secrets.ts';
import type { Settings } from '../../../core/settings/settings.ts';

/** What patching needs from the host. */
export interface PatchingDependencies {
  home: string;
  secrets: Secrets;
  settings: Settings;
  credentials: Credentials;
  bridge: Bridge;
  sources: Sources;
}
