import type { HotUpdateSupport, LocalState } from '../../core/hot-updates.ts';
import { isPortable } from '../../values/portable.ts';
import { componentFor, inDocumentOrder, withDescendants } from './component.ts';
import { type Instance, roots } from './hook.ts';
import { nameOfFile } from './runtime.ts';
import { snapshotOf, variablesOf, writeVariable } from './variables.ts';

/** Svelte's own hot update starts a component afresh, so its state is copied over by name. */
export const hotUpdates: HotUpdateSupport = {
  mountPoints: () => roots.mounted().flatMap((root) => componentFor(root).elements()[0]?.parentNode ?? []),
  localStates: () =>
    withDescendants(roots.mounted(), inDocumentOrder)
      .filter((instance) => variablesOf(instance).size > 0)
      .map(localStateOf),
  // The state that a module exports is a store, which `Store.takeOver` carries over.
  carryExport: () => true,
};

/** `bind:this` gives an element, or a component's exports with `$destroy`. Both belong to the old rendering. */
function isData(value: unknown): boolean {
  return isPortable(value) && !('$destroy' in Object(Array.isArray(value) ? value[0] : value));
}

function localStateOf(instance: Instance): LocalState {
  return {
    name: nameOfFile(instance.file),
    identity: instance,
    takeOver(previous) {
      const current = snapshotOf(instance);
      for (const [name, value] of Object.entries(snapshotOf(previous as Instance)))
        if (Object.hasOwn(current, name) && isData(value)) writeVariable(instance, { path: [name], value });
    },
  };
}
