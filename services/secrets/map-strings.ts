import { isRecord } from '../support/json.ts';
import { isSecretKey } from './secret-keys.ts';

/** Members that only carry their parent's value, as in `{password: {before, after}}`. */
const CARRIERS = new Set(['value', 'before', 'after', 'current', 'data', 'result']);

/** Members that name what their siblings carry, as in `{name: 'Authorization', value}`. */
const LABELS = ['name', 'key', 'path'];

/** Collections whose members are secrets under any name, but for those that only say whose they are. */
const VAULT = /(secrets|cookies|credentials)$/i;
const OWNER = /^(name|user(name)?|email|id|type|domain|path|expires|sameSite)$/i;

/** Under these, `password` is the text about a password, and not one. */
const PROSE = /^(errors?|\w+Errors|labels|messages|placeholders|translations?)$/;

export interface Spot {
  /** The last step of the path to the string. */
  key: string;
  /** Whether that path says that the string is a secret. */
  namedSecret: boolean;
}

type Change = (text: string, spot: Spot) => string;

/** Changes the strings of a JSON value. Only what changes is copied, so a clean value costs one walk. */
export function mapStrings(value: unknown, change: Change, key = '', namedSecret = false): unknown {
  if (typeof value === 'string') return change(value, { key, namedSecret });
  if (Array.isArray(value)) return mapItems(value, change, key, namedSecret);
  return isRecord(value) ? mapMembers(value, change, key, namedSecret) : value;
}

function mapItems(items: unknown[], change: Change, key: string, namedSecret: boolean): unknown[] {
  let copy: unknown[] | undefined;
  items.forEach((item, index) => {
    const changed = mapStrings(item, change, key, namedSecret || isSecretEntry(item));
    if (changed === item) return;
    // An entry's first item is its name.
    if (!namedSecret && isSecretEntry(item)) (changed as unknown[])[0] = item[0];
    (copy ??= [...items])[index] = changed;
  });
  return copy ?? items;
}

function mapMembers(
  object: Record<string, unknown>,
  change: Change,
  parentKey: string,
  inSecret: boolean,
): object {
  let copy: Record<string, unknown> | undefined;
  for (const key in object) {
    const member = object[key];
    if (typeof member !== 'string' && typeof member !== 'object') continue;
    const namedSecret = CARRIERS.has(key)
      ? inSecret || hasSecretLabel(object, member)
      : (isSecretKey(key) && !PROSE.test(parentKey)) ||
        (inSecret && VAULT.test(parentKey) && !OWNER.test(key));
    const changed = mapStrings(member, change, key.slice(key.lastIndexOf('.') + 1), namedSecret);
    if (changed !== member) (copy ??= { ...object })[key] = changed;
  }
  return copy ?? object;
}

/** A pair from a Map or from Headers. */
function isSecretEntry(item: unknown): item is [string, unknown] {
  return Array.isArray(item) && item.length === 2 && labelsSecret(item[0], item[1]);
}

function hasSecretLabel(object: Record<string, unknown>, value: unknown): boolean {
  const target = isRecord(object.target) ? Object.values(object.target) : [];
  const labels = [...LABELS.map((label) => object[label]), ...target];
  return object.type === 'password' || labels.some((label) => labelsSecret(label, value));
}

/** A label is free text, in which a cookie may be the kind that one eats. */
function labelsSecret(label: unknown, value: unknown): boolean {
  if (typeof label !== 'string' || !isSecretKey(label)) return false;
  return !/cookies?$/i.test(label) || (typeof value === 'string' && value.includes('='));
}
