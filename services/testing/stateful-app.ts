import { isDeepStrictEqual } from 'node:util';
import { valueAt } from '../servers/neural-link/previews.ts';
import { connectApp } from './scripted-app.ts';

export function writeAt(state: object, path: string, value: unknown): void {
  const keys = path.split('.');
  const last = keys.pop();
  valueAt(state, keys.join('.'))[last] = structuredClone(value);
}

/** A scripted app whose one component holds `state`. Like a page, it restores a write by value alone. */
export async function connectStatefulApp(host: Parameters<typeof connectApp>[0], state: object) {
  const writes: { path: string; before: unknown; after: unknown }[][] = [];
  const answer = (method: string, { properties, dryRun, writeId, to }) => {
    if (method === 'set_instance_properties') {
      const changes = Object.entries(properties).map(([path, after]) => ({
        path,
        before: structuredClone(valueAt(state, path)),
        after,
      }));
      if (dryRun) return { changes };
      for (const { path, after } of changes) writeAt(state, path, after);
      return { success: true, changes, writeId: writes.push(changes) };
    }
    if (method !== 'restore_write') return {};
    const from = to === 'before' ? 'after' : 'before';
    const changes = writes[writeId - 1];
    if (changes.some((change) => !isDeepStrictEqual(valueAt(state, change.path), change[from])))
      throw Object.assign(new Error('The value has changed since the write.'), { code: 'CONFLICT' });
    for (const change of changes) writeAt(state, change.path, change[to]);
    return { success: true };
  };
  return connectApp(host, { answer, registration: { capabilities: ['set_instance_properties'] } });
}
