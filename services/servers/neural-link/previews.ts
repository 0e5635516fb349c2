import { isRecord } from '../../base/json/json.ts';
import type { Preview } from '../../core/pipeline/call.ts';
import type { AppArgs } from './driver.ts';

export function valueAt(root: unknown, path: string): unknown {
  return path
    .split('.')
    .filter(Boolean)
    .reduce((value, key) => {
      const holds = typeof value === 'object' && value !== null && Object.hasOwn(value, key);
      return holds ? (value as Record<string, unknown>)[key] : undefined;
    }, root);
}

/** The dotted paths that merging `data` into a state writes, with their values. */
export function leavesOf(data: Record<string, unknown>, prefix = ''): [path: string, value: unknown][] {
  return Object.entries(data).flatMap(([key, value]): [string, unknown][] =>
    isRecord(value) && Object.keys(value).length > 0
      ? leavesOf(value, `${prefix}${key}.`)
      : [[prefix + key, value]],
  );
}

export function valuesPreview(
  subject: string,
  writes: [path: string, value: unknown][],
  current: (path: string) => unknown,
): Preview {
  return {
    kind: 'values',
    subject,
    changes: writes.map(([path, after]) => ({ path, before: current(path), after })),
  };
}

export function methodCallPreview({ id, method, args }: AppArgs<'call_method'>): Preview {
  const list = args.map((argument) => JSON.stringify(argument, null, 2)).join(', ');
  return { kind: 'text', subject: `Call a method of ${id}`, text: `${method}(${list})` };
}

export function eventsPreview({ events }: AppArgs<'simulate_event'>): Preview {
  const lines = events.map(
    ({ type, targetId, options }) => `${type} on ${targetId}${options ? ` ${JSON.stringify(options)}` : ''}`,
  );
  return { kind: 'text', subject: 'Dispatch events', text: lines.join('\n') };
}
