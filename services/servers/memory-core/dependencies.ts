import type { Logger } from 'pino';
import type { Agents } from '../../core/agents/agents.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Models } from '../../data/models/models.ts';
import type { Storage } from '../../data/store/storage.ts';

/** What the memory server needs from the host. */
export interface MemoryDependencies {
  home: string;
  settings: Settings;
  secrets: Secrets;
  log: Logger;
  agents: Agents;
  storage: Storage;
  models: Models;
  policy: Pick<Policy, 'decide'>;
}
