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

/**
 * Builds the methods with which a running call returns to the gate, when it finds that it needs an
 * effect or an app that it was not cleared for.
 */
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
      // The person is not asked again about a call that they have approved. A call that passed by a
      // grant does return to the gate, because a grant does not cover a call that the person has
      // denied.
      const isNewQuestion =
        verdict !== 'allow' && verdictOn(effect, record.place?.app) !== 'ask' && !reached.has(app);
      if (verdict === 'deny' || isNewQuestion) await passAs(effect, preview, app);
      reached.add(app);
    },
  };
}
