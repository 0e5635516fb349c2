import { create } from 'zustand';
import { invoke } from '../host.ts';
import { counted } from '../ui/format.ts';
import { toast } from '../ui/toasts.ts';

/** The agent whose calls are being exported as a test, and the first call to include. */
export interface TestSpan {
  agent: string;
  firstSeq?: number;
}

export const useTestExport = create<{ span?: TestSpan }>(() => ({}));

export function openTestExport(span: TestSpan | undefined): void {
  useTestExport.setState({ span });
}

export async function undoAllBy(agent: string): Promise<void> {
  const { undone, skipped } = await invoke('changes.undoAllBy', agent);
  const done =
    undone > 0 ? `Undid ${counted(undone, 'change')} by ${agent}.` : `Nothing by ${agent} was undone.`;
  const [first] = skipped;
  if (first)
    toast(`${done} Left ${counted(skipped.length, 'change')}. ${first.label}: ${first.reason}`, 'danger');
  else toast(done);
}
