import { setTimeout as sleep } from 'node:timers/promises';
import type { AppSession } from '../../apps/bridge/app-session.ts';
import type { ApprovalRequest } from '../../core/pipeline/approvals.ts';
import type { NeuralLinkDependencies } from './dependencies.ts';
import type { Driver } from './driver.ts';
import { isWrite, targetOf } from './history/undoable.ts';

const RENEW_MS = 1000;
const MARK = { color: '#f59e0b', duration: RENEW_MS + 500 };

/** Outlines a component in the app for as long as a write to it waits for the person. */
export function spotlightPendingWrites(
  { approvals, bridge }: NeuralLinkDependencies,
  driverOf: (session: AppSession) => Driver,
): void {
  async function show({ id, tool, arguments: args, place }: ApprovalRequest): Promise<void> {
    const session = bridge.sessions.find(place?.sessionId ?? '');
    const componentId = isWrite(tool) ? targetOf(tool, args) : undefined;
    if (!session || componentId === undefined) return;
    do {
      await driverOf(session).highlight(session, { componentId, options: MARK });
      await sleep(RENEW_MS, undefined, { ref: false });
    } while (approvals.list().some((waiting) => waiting.id === id));
  }
  // A store, a class or a route has nothing to outline.
  approvals.on('requested', (request) => void show(request).catch(() => undefined));
}
