import { z } from 'zod';
import type { Notifications } from '../../../client/protocol.ts';
import { head } from '../../base/text/text.ts';

const label = z.string().transform((text) => head(text, 2000));
const numbers = <Key extends string>(...keys: Key[]) =>
  z
    .object(Object.fromEntries(keys.map((key) => [key, z.number()])) as Record<Key, z.ZodNumber>)
    .optional()
    .catch(undefined);
const rect = numbers('x', 'y', 'width', 'height');

/** Each field is checked, because apps are not trusted and the window displays what they send. */
const SCHEMAS = {
  register: z.object({
    appWorkerId: label.catch(''),
    environment: label.catch('unknown'),
    isSharedWorker: z.boolean().catch(false),
    userAgent: label.catch(''),
    framework: label.optional(),
    frameworkVersion: label.optional(),
    capabilities: z.array(label).max(200).optional(),
    url: label.optional(),
    title: label.optional(),
  }),
  console_log: z.object({
    type: z.enum(['log', 'info', 'warn', 'error']).catch('log'),
    message: z.string(),
    timestamp: z
      .number()
      .min(0)
      .max(8.64e15)
      .catch(() => Date.now()),
    stack: z.string().optional().catch(undefined),
    callStack: z.string().optional().catch(undefined),
  }),
  window_connected: z.object({
    windowId: z.union([label, z.number().transform(String)]),
    appName: label.optional().catch(undefined),
    chrome: numbers('top', 'right', 'bottom', 'left'),
    innerRect: rect,
    outerRect: rect,
  }),
  window_disconnected: z.object({ windowId: z.union([label, z.number().transform(String)]) }),
  drag_active: z.object({
    sortGroup: label.optional().catch(undefined),
    sourceZone: label.optional().catch(undefined),
  }),
  secret_values: z.object({ values: z.array(z.string()).max(100) }).catch({ values: [] }),
  bundles_loaded: z.object({ urls: z.array(z.string().max(2000)).max(200) }),
  entry_changed: z.object({ entryKey: label }),
} satisfies { [Method in keyof Notifications]: z.ZodType<Notifications[Method]> };

export type Notification = {
  [Method in keyof Notifications]: { method: Method; params: Notifications[Method] };
}[keyof Notifications];

/** Returns undefined for a method that the host does not know, and throws if the params are malformed. */
export function parseNotification(method: string, params: unknown): Notification | undefined {
  if (!Object.hasOwn(SCHEMAS, method)) return undefined;
  return { method, params: SCHEMAS[method as keyof Notifications].parse(params) } as Notification;
}
