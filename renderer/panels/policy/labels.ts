import type { Effect } from '../../../services/core/catalog/spec.ts';
import type { Preset, Verdict } from '../../../services/core/settings/policy-settings.ts';
import type { Choice } from '../../ui/fields.tsx';

export const PRESET_LABELS: Record<Preset, { title: string; text: string }> = {
  'read-only': { title: 'Read-only', text: 'Agents look, and touch nothing.' },
  supervised: { title: 'Supervised', text: 'Every change waits for you.' },
  default: { title: 'Default', text: 'State changes pass; code waits for you.' },
  autonomous: { title: 'Autonomous', text: 'Only what leaves the machine, or destroys, waits.' },
};

export const EFFECT_EXAMPLES: Record<Effect, string> = {
  read: 'Trees, state, logs and search',
  interact: 'Clicking, typing and navigating on localhost',
  write: 'Setting properties and state, adding memories, indexing',
  code: 'Patching code, evaluating it, calling methods',
  external: 'GitHub writes, other sites, files from outside the project',
  destroy: 'Deleting memories, replacing a database, stopping the bridge',
};

export const EFFECTS = Object.keys(EFFECT_EXAMPLES) as Effect[];

export const VERDICTS: Choice<Verdict>[] = [
  { value: 'allow', label: 'allow', tone: 'ok' },
  { value: 'ask', label: 'ask', tone: 'warn' },
  { value: 'deny', label: 'deny', tone: 'danger' },
];
