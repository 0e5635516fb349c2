import type { Logger } from 'pino';
import type { Agents } from '../agents/agents.ts';
import type { Bridge } from '../bridge/bridge.ts';
import type { Journal } from '../journal/journal.ts';
import type { Models } from '../models/models.ts';
import type { Approvals } from '../pipeline/approvals.ts';
import type { Pipeline } from '../pipeline/pipeline.ts';
import type { Sources } from '../sources/sources.ts';
import type { Policy } from '../policy/policy.ts';
import type { Secrets } from '../secrets/secrets.ts';
import type { Storage } from '../store/storage.ts';
import type { Timeline } from '../timeline/timeline.ts';
import type { Exposure } from '../transports/exposure.ts';
import type { Credentials } from './credentials.ts';
import type { Settings } from './settings.ts';

/** The parts of the host that its servers and transports share. */
export interface HostContext {
  home: string;
  exposure?: Exposure;
  settings: Settings;
  credentials: Credentials;
  log: Logger;
  agents: Agents;
  policy: Policy;
  secrets: Secrets;
  approvals: Approvals;
  journal: Journal;
  timeline: Timeline;
  models: Models;
  storage: Storage;
  pipeline: Pipeline;
  bridge: Bridge;
  sources: Sources;
}
