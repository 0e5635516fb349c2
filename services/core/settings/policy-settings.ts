import { z } from 'zod';
import { type Effect, EFFECTS } from '../catalog/spec.ts';

const verdict = z.enum(['allow', 'ask', 'deny']);
export type Verdict = z.infer<typeof verdict>;

export const PRESETS = {
  'read-only': {
    read: 'allow',
    interact: 'deny',
    write: 'deny',
    code: 'deny',
    external: 'deny',
    destroy: 'deny',
  },
  default: { read: 'allow', interact: 'allow', write: 'allow', code: 'ask', external: 'ask', destroy: 'ask' },
  supervised: {
    read: 'allow',
    interact: 'allow',
    write: 'ask',
    code: 'ask',
    external: 'ask',
    destroy: 'ask',
  },
  autonomous: {
    read: 'allow',
    interact: 'allow',
    write: 'allow',
    code: 'allow',
    external: 'ask',
    destroy: 'ask',
  },
} as const satisfies Record<string, Record<Effect, Verdict>>;

export type Preset = keyof typeof PRESETS;

const rule = z.strictObject({
  effect: z.enum(EFFECTS),
  verdict,
  agent: z.string().optional(),
  app: z.string().optional(),
});
export type Rule = z.infer<typeof rule>;

const grant = z.strictObject({
  agent: z.string(),
  tool: z.string(),
  effect: z.enum(EFFECTS),
  app: z.string().optional(),
});

/** A standing permission for one agent to call one tool, with one effect, on one app. */
export type Grant = z.infer<typeof grant>;

export const policySettings = z
  .strictObject({
    preset: z.enum(Object.keys(PRESETS) as Preset[]).default('default'),
    rules: z.array(rule).default([]),
    grants: z.array(grant).default([]),
  })
  .prefault({});
