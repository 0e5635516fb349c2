import type { FieldValue, FillCheck } from '../../../client/page/types.ts';
import type { Call } from '../../pipeline/call.ts';
import { ToolError } from '../../pipeline/tool-error.ts';
import type { Secrets } from '../../secrets/secrets.ts';
import { type Effects, watchEffects, withNote } from '../effects.ts';
import type { Found } from '../targets.ts';
import type { Visit } from './visit.ts';

/** Fills the field that `named` stands for, and tells whether the page kept the value. */
export async function fill(
  { input, page, targets }: Visit,
  call: Call,
  named: Found,
  value: FieldValue,
  secrets: Secrets,
): Promise<Effects> {
  const { frame } = named;
  // Most targets are the field itself, so it is described while that is found out and the watch begins.
  const finding = Promise.all([frame.call('fieldOf', named.ref), targets.locate(named)]).then(
    async ([{ ref, secret }, locator]) => {
      if (secret) secrets.remember(String(value));
      if (ref === named.ref) return { field: named, target: locator };
      const field = { frame, ref, isUnique: false };
      return { field, target: await targets.locate(field) };
    },
  );
  let check: FillCheck | undefined;
  const acting = watchEffects(page, call, {
    near: named,
    act: async () => input.fill((await finding).field, value),
    onObserved: (frames) => (check = frames.find(({ filled }) => filled)?.filled),
  });
  const [{ target }, { settled, ...effects }] = await Promise.all([finding, acting]);
  return judged({ settled, target, ...effects }, check);
}

function judged(effects: Effects, check: FillCheck | undefined): Effects {
  if (!check || check.outcome === 'taken') return effects;
  const held = check.value === undefined ? 'another value' : JSON.stringify(check.value);
  if (check.outcome === 'altered')
    return withNote(effects, `The page changed the value: the field holds ${held}.`);
  const { dom, errors } = effects;
  const told = dom || errors ? ` Meanwhile: ${JSON.stringify({ dom, errors })}` : '';
  throw new ToolError(
    'CONFLICT',
    `The page rejected the value: the field still holds ${held}.${told}`,
    'Give a value that the field accepts.',
  );
}
