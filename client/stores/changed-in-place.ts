import type { Store } from '../core/adapter.ts';
import { createCopier } from '../values/diff.ts';

/** For a store whose state is mutable, and so must be copied in order to be compared later. */
export function changedInPlace(read: () => unknown): Pick<Store, 'read' | 'capture'> {
  return {
    read,
    capture() {
      const copy = createCopier()(read());
      return () => copy;
    },
  };
}
