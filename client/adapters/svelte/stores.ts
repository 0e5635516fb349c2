import type { Store } from '../../core/adapter.ts';
import { modules } from './hook.ts';
import { nameOfFile } from './runtime.ts';
import { snapshotOf, writableAt, writeVariable } from './variables.ts';

/** Each module that declares state at its top level is a store, with a key for each variable. */
export function findStores(): Store[] {
  return [...modules.values()].map((scope) => ({
    kind: 'svelte',
    identity: scope,
    api: {},
    name: () => nameOfFile(scope.file),
    read: () => snapshotOf(scope),
    check: (path, value) => void writableAt(scope, path, value),
    write(edits) {
      for (const edit of edits) writeVariable(scope, edit);
      return undefined;
    },
    takeOver(data) {
      for (const [name, value] of Object.entries(data)) writeVariable(scope, { path: [name], value });
    },
  }));
}
