import { create } from 'zustand';
import type { ApprovalRequest, Span } from '../../services/core/pipeline/approvals.ts';
import { invoke } from '../host.ts';
import { attempt } from '../ui/toasts.ts';

/** What the person has filled in on a request's card so far. */
export interface Answer {
  draft?: string;
  isEditing: boolean;
  reason: string;
  span: Span;
}

/** Answers are stored outside the cards, because only the open request has a card. */
const useAnswers = create<Record<string, Answer>>(() => ({}));

export function useAnswer({ id, draft }: ApprovalRequest): [Answer, (change: Partial<Answer>) => void] {
  const blank: Answer = { draft, isEditing: draft !== undefined, reason: '', span: 'once' };
  const update = (change: Partial<Answer>): void => {
    useAnswers.setState((answers) => ({ [id]: { ...(answers[id] ?? blank), ...change } }));
    // The host keeps the draft too, for a window that reloads and for a request that is shown again.
    if ('draft' in change) attempt(invoke('approvals.saveDraft', id, change.draft));
  };
  return [useAnswers((answers) => answers[id]) ?? blank, update];
}

export function useIsEdited({ id, draft }: ApprovalRequest): boolean {
  return useAnswers((answers) => (answers[id] ?? { draft }).draft !== undefined);
}

export function forgetEndedRequests(waiting: ApprovalRequest[]): void {
  const kept = Object.entries(useAnswers.getState()).filter(([id]) => waiting.some((one) => one.id === id));
  useAnswers.setState(Object.fromEntries(kept), true);
}
