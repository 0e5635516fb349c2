import type { Logger } from 'pino';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Models } from '../../data/models/models.ts';
import type { Storage } from '../../data/store/storage.ts';

/** What the knowledge base needs from the host. */
export interface KnowledgeBaseDependencies {
  home: string;
  settings: Settings;
  secrets: Secrets;
  log: Logger;
  storage: Storage;
  models: Models;
}
