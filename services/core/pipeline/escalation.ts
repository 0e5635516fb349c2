import { higherEffect, possibleEffects } from '../catalog/effects.ts';
import type { Effect, ToolSpec } from '../catalog/spec.ts';
import type { StartedCall } from '../journal/entry.ts';
import type { Verdict } from '../settings/policy-settings.ts';
import type { Call, Preview } from './call.ts';

interface Surroundings {
  tool: ToolSpec;
  record: StartedCall;
  verdictOn: (effect: Effect, app: string | undefined) => Verdict | 'granted';
  pass: (effect: Effect, preview: Preview | undefined, app: string | undefined) => Promise<void>;
}

/** How a running call goes back to the gate, once it finds that it would bring about more than it passed for. */
export function escalation({
  tool,
  record,
  verdictOn,
  pass,
}: Surroundings): Pick<Call, 'escalate' | 'checkDenial' | 'reach'> {
  const ownEffect = record.effect;
  const reached = new Set<string>();
  const passAs = (effect: Effect, preview?: Preview, app?: string): Promise<void> => {
    record.effect = higherEffect(record.effect, effect);
    return pass(effect, preview, app);
  };

  return {
    escalate(effect, preview, app) {
      if (!possibleEffects(tool).includes(effect)) throw new Error(`${tool.name} never declared ${effect}`);
      return passAs(effect, preview, app);
    },

    async checkDenial(effect, app) {
      if (verdictOn(effect, app ?? record.place?.app) === 'deny') await passAs(effect, undefined, app);
    },

    async reach(app, effect = ownEffect, preview) {
      const verdict = verdictOn(effect, app);
      // A call that the person has approved is not asked about twice.
      // A grant goes to the gate as well, since it does not cover a call that the person has denied.
      const isNewQuestion =
        verdict !== 'allow' && verdictOn(effect, record.place?.app) !== 'ask' && !reached.has(app);
      if (verdict === 'deny' || isNewQuestion) await passAs(effect, preview, app);
      reached.add(app);
    },
  };
}
