import type { Cause, Observation, Render } from '../../core/adapter.ts';
import { differs } from '../../values/differs.ts';
import type { Bag } from '../../values/kinds.ts';
import { componentFor, withDescendants } from './component.ts';
import { type Instance, roots } from './hook.ts';
import { createSnapshotter } from './values.ts';
import { snapshotOf } from './variables.ts';

/** A Svelte component runs once and never renders again, so changes are found by comparing copies of its state. */
export function observeChanges(report: (render: Render) => void): Observation {
  let last = captureAll();
  return {
    flush() {
      const [earlier, now] = [last, (last = captureAll())];
      for (const [instance, state] of now) {
        const component = componentFor(instance);
        const old = earlier.get(instance);
        const causes = Object.keys(old ?? {})
          .map((key): Cause => ({ section: 'state', key, before: old?.[key], after: state[key] }))
          .filter(({ before, after }) => differs(before, after));
        if (!old) report({ component, phase: 'mount', causes });
        else if (causes.length > 0) {
          const changes = component.isLibrary() ? { own: [], library: instance } : { own: causes };
          report({ component, phase: 'change', causes, stateChanges: () => changes });
        }
      }
      for (const instance of earlier.keys())
        if (!now.has(instance)) report({ component: componentFor(instance), phase: 'unmount', causes: [] });
    },
    stop: () => last.clear(),
  };
}

function captureAll(): Map<Instance, Bag> {
  const copy = createSnapshotter();
  const instances = withDescendants(roots.mounted()).filter(
    (instance) => !componentFor(instance).isWrapper(),
  );
  return new Map(instances.map((instance) => [instance, snapshotOf(instance, copy)]));
}
