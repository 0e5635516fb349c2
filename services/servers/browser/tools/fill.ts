import type { FieldKind } from '../../../../client/page/field-kinds.ts';
import type { FieldValue, FillCheck } from '../../../../client/page/types.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Call } from '../../../core/pipeline/call.ts';
import type { Secrets } from '../../../core/secrets/secrets.ts';
import { type Effects, withNote } from '../effects-reply.ts';
import { watchEffects } from '../effects.ts';
import { Choosing } from '../gestures/choosing.ts';
import { enterValue } from '../gestures/filling.ts';
import { slideTo } from '../gestures/sliding.ts';
import type { Verdict } from '../gestures/verdict.ts';
import type { Found } from '../targets.ts';
import type { Visit } from './visit.ts';

interface Field {
  ref: string;
  kind: FieldKind;
}

/** Fills the field that `named` stands for, and tells whether the page kept the value. */
export function fill(
  visit: Visit,
  call: Call,
  named: Found,
  value: FieldValue,
  secrets: Secrets,
): Promise<Effects> {
  const finding = named.frame.call('fieldOf', named.ref).then((field) => {
    secrets.typed.note(call.id, value, field.secret);
    if (field.secret) secrets.remember(String(value));
    return field;
  });
  return setValue(visit, call, named, finding, value);
}

/** Chooses options of the select, combobox or listbox that `named` stands for. */
export function selectOption(visit: Visit, call: Call, named: Found, values: string[]): Promise<Effects> {
  return setValue(visit, call, named, named.frame.call('chooserOf', named.ref), values);
}

async function setValue(
  visit: Visit,
  call: Call,
  named: Found,
  finding: Promise<Field>,
  value: FieldValue,
): Promise<Effects> {
  const { page, targets } = visit;
  // The target is usually the field itself, so it is described in parallel with finding the field.
  const locating = Promise.all([finding, targets.locate(named)]).then(async ([{ ref, kind }, locator]) => {
    if (ref === named.ref) return { kind, field: named, target: locator };
    const field = { frame: named.frame, ref, isUnique: false };
    return { kind, field, target: await targets.locate(field) };
  });
  let verdict: Verdict = {};
  let check: FillCheck | undefined;
  const acting = watchEffects(page, call, {
    near: named,
    async act() {
      const { field, kind } = await locating;
      verdict = await enter(visit, field, kind, value);
    },
    onObserved: (frames) => (check = frames.find(({ filled }) => filled)?.filled),
  });
  const [{ target }, { settled, ...effects }] = await Promise.all([locating, acting]);
  const told = { settled, target, ...effects };
  return judged(judged(told, verdictOf(check, told)), verdict);
}

async function enter(visit: Visit, field: Found, kind: FieldKind, value: FieldValue): Promise<Verdict> {
  if (kind === 'range') return slideTo(visit, field, value);
  if (kind === 'chooser' || (kind !== 'plain' && Array.isArray(value))) {
    return new Choosing(visit, field).choose([value].flat().map(String));
  }
  const type = (): Promise<Verdict> => enterValue(visit, field, value);
  if (kind === 'filter' && value !== '') return new Choosing(visit, field).chooseTyped(String(value), type);
  return type();
}

function verdictOf(check: FillCheck | undefined, { requests }: Effects): Verdict {
  if (!check) return {};
  const held = check.value === undefined ? 'another value' : JSON.stringify(check.value);
  switch (check.outcome) {
    case 'taken':
      return {};
    case 'altered':
      return { note: `The page changed the value: the field holds ${held}.` };
    case 'consumed':
      return {
        note: `The page took the text out of the field${check.value ? `, which holds ${held}` : ''}.`,
      };
    case 'unknown':
      if (requests) return { note: 'The page emptied the field after the text was entered.' };
      return {
        problem: 'The page rejected the value, or used it without showing it: the field holds "".',
        hint: 'Check the page before you try again. If the field needs single keys, use type_text.',
      };
    case 'rejected':
      return {
        problem: `The page rejected the value: the field still holds ${held}.`,
        hint: 'Give a value that the field accepts.',
      };
  }
}

function judged(effects: Effects, verdict: Verdict): Effects {
  if (!('problem' in verdict)) {
    const { note, ...facts } = verdict;
    return withNote({ ...effects, ...facts }, note);
  }
  const { dom, errors } = effects;
  const told = dom || errors ? ` Meanwhile: ${JSON.stringify({ dom, errors })}` : '';
  throw new ToolError('CONFLICT', verdict.problem + told, verdict.hint);
}
