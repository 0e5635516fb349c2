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

/** Apps are not trusted, and what they say of themselves is kept and drawn, so each field is checked. */
export const NOTIFICATIONS = {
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
} satisfies { [Method in keyof Notifications]: z.ZodType<Notifications[Method]> };
