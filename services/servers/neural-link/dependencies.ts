import type { Logger } from 'pino';
import type { Bridge } from '../../apps/bridge/bridge.ts';
import type { Sources } from '../../apps/sources/sources.ts';
import type { Agents } from '../../core/agents/agents.ts';
import type { Approvals } from '../../core/pipeline/approvals.ts';
import type { Pipeline } from '../../core/pipeline/pipeline.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Settings } from '../../core/settings/settings.ts';

/** What the Neural Link server needs from the host. */
export interface NeuralLinkDependencies {
  settings: Settings;
  secrets: Secrets;
  log: Logger;
  agents: Agents;
  approvals: Approvals;
  pipeline: Pipeline;
  bridge: Bridge;
  sources: Sources;
  policy: Policy;
}
