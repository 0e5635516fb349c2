import type { Effect } from '../catalog/spec.ts';
import type { Settings } from '../host/settings.ts';

export type Verdict = 'allow' | 'ask' | 'deny';

const DEFAULTS: Record<Effect, Verdict> = {
  read: 'allow',
  interact: 'allow',
  write: 'allow',
  code: 'ask',
  external: 'ask',
  destroy: 'ask',
};

export class Policy {
  readonly #settings: Settings;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  decide(effect: Effect): Verdict {
    const { allow, deny } = this.#settings.current;
    if (deny.includes(effect)) return 'deny';
    return allow.includes(effect) ? 'allow' : DEFAULTS[effect];
  }
}
