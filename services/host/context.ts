import type { Logger } from 'pino';
import type { Bridge } from '../apps/bridge/bridge.ts';
import type { Notes } from '../apps/notes/notes.ts';
import type { ServerLogs } from '../apps/server-logs/server-logs.ts';
import type { Sources } from '../apps/sources/sources.ts';
import type { Timeline } from '../apps/timeline/timeline.ts';
import type { Notice } from '../base/notice.ts';
import type { Agents } from '../core/agents/agents.ts';
import type { Credentials } from '../core/agents/credentials.ts';
import type { Journal } from '../core/journal/journal.ts';
import type { Approvals } from '../core/pipeline/approvals.ts';
import type { Pipeline } from '../core/pipeline/pipeline.ts';
import type { Policy } from '../core/policy/policy.ts';
import type { Secrets } from '../core/secrets/secrets.ts';
import type { Settings } from '../core/settings/settings.ts';
import type { Models } from '../data/models/models.ts';
import type { Storage } from '../data/store/storage.ts';
import type { Exposure } from './transports/exposure.ts';

/** Every shared part of the host. Only the composition root knows them all; each server declares what it needs. */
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
  notes: Notes;
  /** What went wrong at the start, without stopping it. */
  notices: Notice[];
  serverLogs: ServerLogs;
}
