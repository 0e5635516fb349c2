import { z } from 'zod';
import { EFFECTS } from '../catalog/spec.ts';
import { browserSettings } from './browser-settings.ts';
import { chatSettings, embeddingSettings } from './model-settings.ts';
import { policySettings } from './policy-settings.ts';
import { storageSettings } from './storage-settings.ts';

export const DEFAULT_PORT = 8082;

const port = z.int().min(0).max(65535);
const effects = z.array(z.enum(EFFECTS)).default([]);
const milliseconds = z.int().min(1).max(86_400_000);
const origin = z
  .url({ protocol: /^https?$/, error: 'expected an origin, such as https://app.example' })
  .transform((url) => new URL(url).origin);

/** Every key of `config.json`. A server with several settings gets a section named after it. */
export const configSchema = z.strictObject({
  port: port.default(DEFAULT_PORT),
  bridgePort: port.default(8081),
  project: z.string().optional(),
  allow: effects,
  deny: effects,
  policy: policySettings,
  maskSecrets: z.boolean().default(true),
  allowHotPatching: z.boolean().default(false),
  allowedOrigins: z.array(origin).default([]),
  trustedOrigins: z.array(origin).default([]),
  shellEnvironment: z.boolean().default(true),
  browser: browserSettings,
  embeddings: embeddingSettings,
  chat: chatSettings,
  storage: storageSettings,
  theme: z.enum(['system', 'light', 'dark']).default('system'),
  notifications: z.boolean().default(true),
  maxTokens: z.int().min(100).default(2000),
  callTimeoutMs: milliseconds.default(30_000),
  transactionTimeoutMs: milliseconds.default(300_000),
  allowNeoAgents: z.boolean().default(false),
  approvalHoldMs: milliseconds.default(45_000),
  approvalLapseMs: milliseconds.default(600_000),
});

export type Config = z.output<typeof configSchema>;
