import { differs } from '../values/differs.ts';
import type { Bag } from '../values/kinds.ts';
import type { Cause, Component, Observation, Render } from './adapter.ts';

/** For a framework whose components do not render again: finds changes by comparing copies of their state. */
export function observeByComparing(
  capture: () => Map<Component, Bag>,
  report: (render: Render) => void,
): Observation {
  let last = capture();
  return {
    flush() {
      const [earlier, now] = [last, (last = capture())];
      for (const [component, state] of now) {
        const old = earlier.get(component);
        const causes = Object.keys(old ? { ...old, ...state } : {})
          .map((key): Cause => ({ section: 'state', key, before: old?.[key], after: state[key] }))
          .filter(({ before, after }) => differs(before, after));
        if (!old) report({ component, phase: 'mount', causes });
        else if (causes.length > 0) {
          const changes = component.isLibrary?.() ? { own: [], library: component } : { own: causes };
          report({ component, phase: 'change', causes, stateChanges: () => changes });
        }
      }
      for (const component of earlier.keys())
        if (!now.has(component)) report({ component, phase: 'unmount', causes: [] });
    },
    stop: () => last.clear(),
  };
}
