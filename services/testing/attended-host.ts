import { once } from 'node:events';
import type { ApprovalRequest } from '../core/pipeline/approvals.ts';
import { startHost } from '../host/host.ts';
import { tempHome } from './host.ts';

/** A host in the test's own process, so that the test can play the person. */
export async function startAttendedHost(config: object = {}, home = tempHome(config)) {
  const host = await startHost({ home });
  host.approvals.attend();
  return {
    ...host,
    async nextRequest(): Promise<ApprovalRequest> {
      return host.approvals.list()[0] ?? (await once(host.approvals, 'requested'))[0];
    },
  };
}
