import { create } from 'zustand';

export type View = 'conversations' | 'summaries';

export interface Selection {
  /** The row of the list. */
  key: string;
  sessionId: string;
  /** The memory to show first. */
  memoryId?: string;
}

export interface Erasure {
  /** The project that was shown when the person asked. The panel may show another by now. */
  project: string;
  /** The text that completes the question "Erase …?". */
  what: string;
  target: { id: string } | { sessionId: string };
}

interface MemoryState {
  project?: string;
  view: View;
  query: string;
  selection?: Selection;
  /** An erasure that is waiting for the user to confirm it. */
  erasure?: Erasure;
}

export const useMemory = create<MemoryState>(() => ({ view: 'conversations', query: '' }));
