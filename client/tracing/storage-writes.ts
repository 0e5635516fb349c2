// Follows writes to cookies, web storage, IndexedDB and the address.
import { attempt } from '../core/errors.ts';
import { shortChange } from '../services/changes/summary.ts';
import { type Bag, isObject } from '../values/kinds.ts';
import { peek } from '../values/peek.ts';
import { changesBetween } from './changes.ts';
import { Interceptions } from './intercept.ts';
import type { Change } from './types.ts';

const AREAS = ['localStorage', 'sessionStorage'] as const;

export interface StorageListener {
  onWrite(change: Change): void;
  /** For a change that was made out of sight, as by `localStorage.theme = 'dark'`. */
  onUnseenWrite(change: Change): void;
  onFailure(error: unknown): void;
}

/** Returns the function that stops it. */
export function followStorage(listener: StorageListener): () => void {
  const interceptions = new Interceptions();
  const finishWebStorage = followWebStorage(interceptions, listener);
  const after =
    <This>(describe: (args: unknown[], self: This) => Change | undefined) =>
    (proceed: () => unknown, args: unknown[], self: This): unknown => {
      const result = reportingFailure(proceed, listener);
      const change = attempt(() => describe(args, self));
      if (change) listener.onWrite(change);
      return result;
    };

  interceptions.setter(
    Document.prototype,
    'cookie',
    after(([line]) => (typeof line === 'string' ? cookieChange(line) : undefined)),
  );
  for (const action of ['set', 'delete']) {
    interceptions.method(
      (globalThis as { CookieStore?: { prototype: object } }).CookieStore?.prototype,
      action,
      after(([given]) => ({
        in: 'cookie',
        path: textOf(isObject(given) ? peek(given, 'name') : given),
        action,
      })),
    );
  }
  for (const action of ['add', 'put', 'delete', 'clear']) {
    interceptions.method(
      IDBObjectStore.prototype,
      action,
      after(([value], { name, transaction }: IDBObjectStore) => {
        const path = `${transaction.db.name}/${name}`;
        return {
          in: 'indexedDB',
          path,
          action,
          after: shortChange({ path: [], before: null, after: value }).after,
        };
      }),
    );
  }
  for (const action of ['pushState', 'replaceState']) {
    interceptions.method(History.prototype, action, (proceed) => {
      const before = address();
      const result = proceed();
      if (address() !== before) listener.onWrite({ in: 'address', before, after: address() });
      return result;
    });
  }
  return () => {
    interceptions.restore();
    finishWebStorage();
  };
}

const address = (): string => location.href.slice(location.origin.length);

const textOf = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** The debugger does not stop for an error that passes through the client's own wrapper. */
function reportingFailure(proceed: () => unknown, listener: StorageListener): unknown {
  try {
    return proceed();
  } catch (error) {
    listener.onFailure(error);
    throw error;
  }
}

/** The value is left out, because a cookie of any name may be a session. */
function cookieChange(line: string): Change {
  const [pair = '', ...attributes] = line.split(';').map((part) => part.trim());
  const name = pair.includes('=') ? pair.slice(0, pair.indexOf('=')).trim() : '';
  const folder = location.pathname.slice(0, location.pathname.lastIndexOf('/'));
  const isRemoval = attributes.some(isExpiry);
  const isReadable = document.cookie.split('; ').some((held) => held.startsWith(`${name}=`));
  const has = (pattern: RegExp): boolean => attributes.some((attribute) => pattern.test(attribute));
  const notes = [
    attributes.length > 0 && `Attributes: ${attributes.join('; ')}.`,
    !has(/^path\s*=\s*\//i) && `It has no Path, so it applies to the page's folder, ${folder || '/'}.`,
    has(/^samesite\s*=\s*none$/i) && !has(/^secure$/i) && 'Browsers refuse SameSite=None without Secure.',
    isRemoval && isReadable && 'A cookie of this name is still there.',
    !isRemoval && !isReadable && 'This page cannot read it back.',
  ];
  return {
    in: 'cookie',
    path: name,
    action: isRemoval ? 'delete' : 'set',
    note: notes.filter(Boolean).join(' '),
  };
}

function isExpiry(attribute: string): boolean {
  const [name = '', value = ''] = attribute.toLowerCase().split('=');
  return name === 'max-age' ? Number(value) <= 0 : name === 'expires' && Date.parse(value) <= Date.now();
}

function followWebStorage(interceptions: Interceptions, listener: StorageListener): () => void {
  // A sandboxed frame throws when it is asked for its storage.
  const areas = AREAS.flatMap((name) => attempt(() => new StorageArea(name)) ?? []);
  for (const method of ['setItem', 'removeItem', 'clear']) {
    interceptions.method(Storage.prototype, method, (proceed, [key], storage) => {
      const area = areas.find((known) => known.storage === storage);
      const keys = typeof key === 'string' && method !== 'clear' ? [key] : undefined;
      for (const change of area?.takeChanges(keys) ?? []) listener.onUnseenWrite(change);
      reportingFailure(proceed, listener);
      for (const change of area?.takeChanges(keys) ?? []) listener.onWrite(change);
    });
  }
  return () => {
    for (const change of areas.flatMap((area) => area.takeChanges())) listener.onUnseenWrite(change);
  };
}

class StorageArea {
  readonly storage: Storage;
  readonly #name: string;
  readonly #known = new Map<string, string | null>();

  constructor(name: (typeof AREAS)[number]) {
    this.#name = name;
    this.storage = globalThis[name];
    for (const key of Object.keys(this.storage)) this.#known.set(key, this.#read(key));
  }

  /** How these keys, or all keys, have changed since they were last looked at. */
  takeChanges(keys = [...new Set([...this.#known.keys(), ...Object.keys(this.storage)])]): Change[] {
    return keys.flatMap((key) => {
      const [before = null, after] = [this.#known.get(key), this.#read(key)];
      this.#known.set(key, after);
      return before === after ? [] : changesBetween(this.#name, [key], parsed(before), parsed(after));
    });
  }

  #read(key: string): string | null {
    return getItem.call(this.storage, key);
  }
}

// eslint-disable-next-line @typescript-eslint/unbound-method -- It is kept from before the app could replace it.
const { getItem } = Storage.prototype;

/** Most apps store JSON, and the field that changed says more than the length of the text. */
function parsed(text: string | null): unknown {
  return (text && /^[[{]/.test(text) && attempt(() => JSON.parse(text) as Bag)) || text;
}
