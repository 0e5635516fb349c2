import { ToolError } from '../../services/base/tool-error.ts';
import type { ApprovalRequest, Decision } from '../../services/core/pipeline/approvals.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { isIrreversible } from './call-row.ts';

export type WaitingRequest = ApprovalRequest & { irreversible: boolean };

function labelled(request: ApprovalRequest): WaitingRequest {
  return { ...request, irreversible: isIrreversible(request) };
}

export function approvalsFeature({ host: { approvals } }: WindowContext) {
  return {
    methods: {
      saveDraft: (id: string, text?: string) => approvals.saveDraft(id, text),
      decide(id: string, decision: Decision): void {
        if (approvals.decide(id, decision)) return;
        throw new ToolError('LAPSED', 'That request had already ended.', 'Activity shows how.');
      },
    },
    feeds: { waiting: live(() => approvals.list().map(labelled), [approvals, 'changed']) },
  };
}
