import { isRecord } from '../../base/json/json.ts';
import { type Standing, standingOf, standingOfMember } from './secret-keys.ts';

/** A value's position inside a larger value, and what that position says about its secrecy. */
export interface Spot {
  /** The nearest key above the value. */
  key: string;
  standing: Standing;
  isItem?: boolean;
  /**
   * Set on the reply to a read of one path. The path's standing then applies only to the member
   * that carries the value.
   */
  isEnvelope?: boolean;
}

/** Members that only carry their parent's value, as in `{password: {before, after}}`. */
const CARRIERS = new Set([
  ...['value', 'values', 'oldValue', 'newValue', 'defaultValue', 'initialValue'],
  ...['before', 'after', 'from', 'to', 'current', 'data', 'result'],
]);

/** Members that name what their siblings carry, as in `{name: 'Authorization', value}`. */
const LABELS = ['name', 'key', 'path', 'field', 'label', 'header', 'Name', 'Key'];

const CREDENTIAL_TYPE = /bearer|access|refresh|auth|api|session|jwt|csrf|secret|personal/i;

export function rootSpot(askedPath = ''): Spot {
  return { key: '', standing: standingOf(askedPath), isEnvelope: true };
}

export function memberSpot(outer: Spot, object: Record<string, unknown>, key: string): Spot {
  if (!CARRIERS.has(key) && key !== 'Value') {
    return { key, standing: standingOfMember(outer.isEnvelope ? 'open' : outer.standing, key, outer.key) };
  }
  if (outer.standing === 'open') return { key, standing: standingByLabel(object, object[key]) };
  const type = object.type ?? object.kind;
  const isLexed = outer.standing === 'token' && typeof type === 'string' && !CREDENTIAL_TYPE.test(type);
  return { key, standing: isLexed ? 'tokens' : outer.standing };
}

export function itemSpot(outer: Spot, items: unknown[], index: number): Spot {
  // In an entry of a Map or of Headers, the first item names the second. Such a pair is always an
  // item of a list.
  const isEntryValue = outer.isItem && outer.standing === 'open' && index === 1 && items.length === 2;
  if (isEntryValue) return { key: outer.key, standing: standingOfLabel(items[0], items[1]), isItem: true };
  if (outer.standing === 'open' && namesNextItem(outer.key, items, index - 1))
    return { key: outer.key, standing: standingOfLabel(items[index - 1], items[index]), isItem: true };
  return outer.isItem ? outer : { key: outer.key, standing: outer.standing, isItem: true };
}

/** A list of arguments holds a flag and then its value, and Node's `rawHeaders` a header and then its value. */
function namesNextItem(key: string, items: unknown[], index: number): boolean {
  if (index < 0) return false;
  if (key === 'rawHeaders') return index % 2 === 0;
  const [flag, next] = [items[index], items[index + 1]];
  return (
    typeof flag === 'string' &&
    /^--[\w-]{1,40}$/.test(flag) &&
    !(typeof next === 'string' && next.startsWith('-'))
  );
}

function standingByLabel(object: Record<string, unknown>, value: unknown): Standing {
  // The name of a cookie that `manage_storage` is to write need not say that it holds a session.
  if (object.type === 'password' || object.area === 'cookies') return 'secret';
  const target = isRecord(object.target) ? Object.values(object.target) : [];
  const labels = [...LABELS.map((label) => object[label]), ...target];
  return labels.map((label) => standingOfLabel(label, value)).find((said) => said !== 'open') ?? 'open';
}

/** A label is free text, so the word "cookie" in it may well mean a biscuit. */
function standingOfLabel(label: unknown, value: unknown): Standing {
  if (typeof label !== 'string') return 'open';
  const standing = standingOf(label);
  if (standing === 'open') return standing;
  const isEdible = /cookies?$/i.test(label.slice(-7)) && !(typeof value === 'string' && value.includes('='));
  return isEdible ? 'doubtful' : standing;
}
