import type { Entry, Put, Scope } from './types.ts';

/** Local or session storage. */
export function webStorage(storageOf: () => Storage) {
  const at = (slot: string): Entry | undefined => {
    const saved = storageOf().getItem(slot);
    return saved === null ? undefined : entryOf(slot, saved);
  };
  const apply = (puts: Put[]): void => {
    for (const { slot, saved } of puts) {
      if (saved === undefined) storageOf().removeItem(slot);
      else storageOf().setItem(slot, saved);
    }
  };
  return {
    find({ key }: Scope): Entry[] {
      const storage = storageOf();
      const all = (): string[] =>
        Array.from({ length: storage.length }, (_, index) => storage.key(index) ?? '');
      return (key === undefined ? all().sort() : [textOf(key)]).flatMap((slot) => at(slot) ?? []);
    },
    at: (slots: string[]): Entry[] => slots.flatMap((slot) => at(slot) ?? []),
    draft: ({ key }: Scope, value: unknown): Entry => entryOf(textOf(key), textOf(value)),
    /** Puts all or nothing, as the quota may run out half-way. */
    put(puts: Put[]): void {
      const before = puts.map(({ slot }) => ({ slot, saved: at(slot)?.saved }));
      try {
        apply(puts);
      } catch (error) {
        apply(before);
        throw error;
      }
    },
  };
}

const textOf = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));

const entryOf = (key: string, saved: string): Entry => ({
  slot: key,
  name: key,
  saved,
  shown: parsed(saved),
});

/** An object or a list is shown as such if writing it back would give the same text. */
function parsed(text: string): unknown {
  try {
    const value: unknown = /^[[{]/.test(text) ? JSON.parse(text) : text;
    return JSON.stringify(value) === text ? value : text;
  } catch {
    return text;
  }
}
