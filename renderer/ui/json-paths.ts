/** Matches the texts that stand for a value which JSON cannot hold, or which was cut or masked. */
const STAND_IN = /^ƒ |^<[\w-].*>$|^\[.*\]$|^Symbol\(|… \d+ more |\[masked:/s;

const escapeKey = (key: string): string => key.replace(/[.\\[]/g, '\\$&');

/** The path of a member, as the tools that write take it. Undefined if they cannot reach it. */
export function pathOfMember(path: string[] | undefined, holder: object, key: string): string[] | undefined {
  const isMap = path?.at(-1) === '$map';
  if (!path || key === '…' || (key.startsWith('$') && key !== '$map')) return undefined;
  if (isMap) return [...path, '$entry'];
  if (path.at(-1) !== '$entry') return [...path, key === '$map' ? key : escapeKey(key)];
  // A Map is shown as a list of pairs, and written by its keys.
  const [mapKey] = holder as (string | number | boolean | object)[];
  return key === '1' && typeof mapKey !== 'object'
    ? [...path.slice(0, -2), escapeKey(String(mapKey))]
    : undefined;
}

export function isEditable(path: string[] | undefined, value: unknown): path is string[] {
  if (!path?.length || path.at(-1)?.startsWith('$')) return false;
  return typeof value !== 'string' || !STAND_IN.test(value);
}
