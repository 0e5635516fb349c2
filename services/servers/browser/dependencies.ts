import type { Bridge } from '../../apps/bridge/bridge.ts';
import type { Sources } from '../../apps/sources/sources.ts';
import type { Timeline } from '../../apps/timeline/timeline.ts';
import type { UndoHistory } from '../../apps/undo/change.ts';
import type { Agents } from '../../core/agents/agents.ts';
import type { Pipeline } from '../../core/pipeline/pipeline.ts';
import type { Policy } from '../../core/policy/policy.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { UntrustedOrigins } from './untrusted-origins.ts';

/** What the browser server needs from the host. */
export interface BrowserDependencies {
  home: string;
  settings: Settings;
  secrets: Secrets;
  agents: Agents;
  bridge: Bridge;
  sources: Sources;
  history: UndoHistory;
  untrusted: UntrustedOrigins;
  policy: Pick<Policy, 'decide'>;
  timeline: Pick<Timeline, 'addRequest'>;
  pipeline: Pick<Pipeline, 'reviewTabs'>;
}
