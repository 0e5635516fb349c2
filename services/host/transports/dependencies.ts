import type { Logger } from 'pino';
import type { Bridge } from '../../apps/bridge/bridge.ts';
import type { Notice } from '../../base/notice.ts';
import type { Agents } from '../../core/agents/agents.ts';
import type { Credentials } from '../../core/agents/credentials.ts';
import type { Journal } from '../../core/journal/journal.ts';
import type { Approvals } from '../../core/pipeline/approvals.ts';
import type { Pipeline } from '../../core/pipeline/pipeline.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { Models } from '../../data/models/models.ts';
import type { Exposure } from './exposure.ts';

/** What the HTTP server and its MCP endpoints need from the host. */
export interface TransportDependencies {
  home: string;
  exposure?: Exposure;
  settings: Settings;
  credentials: Credentials;
  secrets: Secrets;
  log: Logger;
  agents: Agents;
  approvals: Approvals;
  policy: Policy;
  pipeline: Pipeline;
  journal: Journal;
  bridge: Bridge;
  models: Models;
  notices: Notice[];
}
