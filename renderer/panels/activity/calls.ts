import { create } from 'zustand';
import type { CallRow } from '../../../electron/features/call-row.ts';
import { watch } from '../../host.ts';

interface Calls {
  ended: CallRow[];
  running: CallRow[];
}

/** The newest calls since the host started. The Timeline has the older ones. */
export const useCalls = create<Calls>((set) => {
  watch('activity.calls', ({ ended, running, limit }) =>
    set((calls) => ({
      running,
      ended: ended.length > 0 ? [...calls.ended, ...ended].slice(-limit) : calls.ended,
    })),
  );
  return { ended: [], running: [] };
});
