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

/** What the way to a value says of it. All that a vault holds is secret. */
type Standing = 'open' | 'secret' | 'vault';

/**
 * Changes the strings of a JSON value, which was asked for by `path`. Only what changes is copied, so a clean
 * value costs one walk.
 */
export function mapStrings(value: unknown, change: Change, path = ''): unknown {
  return mapValue(value, change, '', standingOf(path));
}

function mapValue(value: unknown, change: Change, key: string, standing: Standing): unknown {
  if (typeof value === 'string') return change(value, { key, namedSecret: standing !== 'open' });
  if (Array.isArray(value)) return mapItems(value, change, key, standing);
  return isRecord(value) ? mapMembers(value, change, key, standing) : value;
}

function mapItems(items: unknown[], change: Change, key: string, standing: Standing): unknown[] {
  let copy: unknown[] | undefined;
  items.forEach((item, index) => {
    const isEntry = standing === 'open' && isSecretEntry(item);
    const changed = mapValue(item, change, key, isEntry ? 'secret' : standing);
    if (changed === item) return;
    // An entry's first item is its name.
    if (isEntry) (changed as unknown[])[0] = item[0];
    (copy ??= [...items])[index] = changed;
  });
  return copy ?? items;
}

function mapMembers(
  object: Record<string, unknown>,
  change: Change,
  parentKey: string,
  standing: Standing,
): object {
  const standingOfMember = (key: string, member: unknown): Standing => {
    if (CARRIERS.has(key)) return standing === 'open' ? standingByLabel(object, member) : standing;
    const own = standingOf(key);
    if (own !== 'open' && !PROSE.test(parentKey)) return own;
    return standing === 'vault' && !OWNER.test(key) ? 'secret' : 'open';
  };
  let copy: Record<string, unknown> | undefined;
  for (const key in object) {
    const member = object[key];
    if (typeof member !== 'string' && typeof member !== 'object') continue;
    const changed = mapValue(
      member,
      change,
      key.slice(key.lastIndexOf('.') + 1),
      standingOfMember(key, member),
    );
    if (changed !== member) (copy ??= { ...object })[key] = changed;
  }
  return copy ?? object;
}

/** Takes a key or a dotted path. */
function standingOf(path: string): Standing {
  if (isSecretKey(path)) return VAULT.test(path) ? 'vault' : 'secret';
  const dot = path.lastIndexOf('.');
  const isInVault = dot > 0 && VAULT.test(path.slice(0, dot)) && isSecretKey(path.slice(0, dot));
  return isInVault && !OWNER.test(path.slice(dot + 1)) ? 'secret' : 'open';
}

/** A pair from a Map or from Headers. */
function isSecretEntry(item: unknown): item is [string, unknown] {
  return Array.isArray(item) && item.length === 2 && standingOfLabel(item[0], item[1]) !== 'open';
}

function standingByLabel(object: Record<string, unknown>, value: unknown): Standing {
  if (object.type === 'password') return 'secret';
  const target = isRecord(object.target) ? Object.values(object.target) : [];
  const labels = [...LABELS.map((label) => object[label]), ...target];
  return labels.map((label) => standingOfLabel(label, value)).find((said) => said !== 'open') ?? 'open';
}

/** A label is free text, in which a cookie may be the kind that one eats. */
function standingOfLabel(label: unknown, value: unknown): Standing {
  if (typeof label !== 'string') return 'open';
  const isEdible = /cookies?$/i.test(label) && !(typeof value === 'string' && value.includes('='));
  return isEdible ? 'open' : standingOf(label);
}
