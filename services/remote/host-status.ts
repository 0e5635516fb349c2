import type { Notice } from '../base/notice.ts';
import type { AgentInfo } from '../core/agents/agent.ts';

/** What a running host answers when it is asked for its status. */
export interface HostStatus {
  pid: number;
  version: string;
  home: string;
  project: string;
  agents: AgentInfo[];
  apps: { sessionId: string; appName: string; framework: string }[];
  /** How many more apps run in tabs of Sightline's browser that are not the asker's. */
  appsInTabs: number;
  waitingApprovals: number;
  /** Why calls or page events are not being recorded on disk. An older host leaves it out. */
  problems?: string[];
  notices?: Notice[];
  /** Whether the host has each variable that it would use. The values are never sent. */
  variables?: Record<string, boolean>;
}

/** The name that `sightline doctor` calls tools under. */
export const DOCTOR = 'doctor';

/** The model that answered a sample, or none if none is configured. */
export interface ModelTrial {
  model?: string;
}
