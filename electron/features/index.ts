import type { Feature, WindowContext } from '../ipc/feature.ts';
import { agentsFeature } from './agents.ts';
import { approvalsFeature } from './approvals.ts';
import { appsFeature } from './apps.ts';
import { desktopFeature } from './desktop.ts';
import { toolsFeature } from './tools.ts';

/** The window's whole contract with the host. The renderer's types derive from it. */
export function createFeatures(context: WindowContext) {
  return {
    agents: agentsFeature(context),
    approvals: approvalsFeature(context),
    apps: appsFeature(context),
    desktop: desktopFeature(context),
    tools: toolsFeature(context),
  } satisfies Record<string, Feature>;
}

export type Features = ReturnType<typeof createFeatures>;
