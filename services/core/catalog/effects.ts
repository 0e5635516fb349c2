import { EFFECTS, type Effect, type ToolSpec } from './spec.ts';

/** The effect of a call with these arguments, which have passed validation. */
export function effectOf({ name, effect }: ToolSpec, args: Record<string, unknown>): Effect {
  if (typeof effect === 'string') return effect;
  const value = String(args[effect.argument]);
  const chosen = effect.values[value];
  if (!chosen) throw new Error(`The spec of ${name} gives no effect for ${effect.argument}: ${value}`);
  return chosen;
}

export function higherEffect(a: Effect, b: Effect): Effect {
  return EFFECTS.indexOf(a) > EFFECTS.indexOf(b) ? a : b;
}

export function possibleEffects({ effect, escalates = {} }: ToolSpec): Effect[] {
  const declared = typeof effect === 'string' ? [effect] : Object.values(effect.values);
  return EFFECTS.filter((candidate) => declared.includes(candidate) || candidate in escalates);
}

export function describeEffect({ effect, escalates = {} }: ToolSpec): string {
  const declared =
    typeof effect === 'string'
      ? [`\`${effect}\``]
      : Object.entries(effect.values).map(([value, name]) => `\`${name}\` for ${effect.argument} ${value}`);
  const escalations = Object.entries(escalates).map(([name, when]) => `\`${name}\` when ${when}`);
  return [...declared, ...escalations].join('; ');
}
