import { EmbeddedBackend } from '../browser/embedded.ts';
import { Stage } from '../browser/stage.ts';
import type { Feature, WindowContext } from '../ipc/feature.ts';
import { Pointer } from '../pointing/pointer.ts';
import { StackMaps } from '../stack-maps.ts';
import { activityFeature } from './activity.ts';
import { agentsFeature } from './agents.ts';
import { approvalsFeature } from './approvals.ts';
import { appsFeature } from './apps.ts';
import { browserFeature } from './browser.ts';
import { changesFeature } from './changes.ts';
import { connectFeature } from './connect.ts';
import { consoleFeature } from './console.ts';
import { demoFeature } from './demo.ts';
import { desktopFeature } from './desktop.ts';
import { inspectorFeature } from './inspector.ts';
import { knowledgeFeature } from './knowledge.ts';
import { memoryFeature } from './memory.ts';
import { notesFeature } from './notes.ts';
import { pointerFeature } from './pointer.ts';
import { policyFeature } from './policy.ts';
import { settingsFeature } from './settings.ts';
import { timelineFeature } from './timeline.ts';
import { toolsFeature } from './tools.ts';

/** The window's whole contract with the host. The renderer's types derive from it. */
export function createFeatures(context: WindowContext) {
  const { pages } = context.host.servers.browser;
  if (!(pages.backend instanceof EmbeddedBackend)) throw new Error('The window needs the embedded browser.');
  const stage = new Stage(context.window, pages.backend, pages);
  const pointer = new Pointer(context, stage);
  const stacks = new StackMaps(context.host);
  return {
    agents: agentsFeature(context),
    approvals: approvalsFeature(context),
    apps: appsFeature(context),
    browser: browserFeature(context, stage, pointer),
    demo: demoFeature(context),
    desktop: desktopFeature(context),
    inspector: inspectorFeature(context, pointer),
    activity: activityFeature(context),
    changes: changesFeature(context),
    connect: connectFeature(context),
    console: consoleFeature(context, stacks),
    knowledge: knowledgeFeature(context),
    memory: memoryFeature(context),
    notes: notesFeature(context, pointer, stacks),
    pointer: pointerFeature(pointer),
    policy: policyFeature(context),
    settings: settingsFeature(context),
    timeline: timelineFeature(context),
    tools: toolsFeature(context),
  } satisfies Record<string, Feature>;
}

export type Features = ReturnType<typeof createFeatures>;
