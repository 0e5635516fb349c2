import type { JournalEntry } from '../../core/journal/entry.ts';
import { WHOLE_MASK } from '../../core/secrets/secret-values.ts';
import { typesCharacter } from '../../core/secrets/typed-text.ts';
import type { Effects } from './locators.ts';

const targetOf = ({ result }: JournalEntry) => (result as Effects | undefined)?.target;

/** Older journals did not mask single keys, so a key typed into a secret field also counts. */
export function isSecretKeystroke(key: string, target: Effects['target']): boolean {
  return WHOLE_MASK.test(key) || (target?.secret === true && typesCharacter(key));
}

/**
 * Merges consecutive key presses that spell a password into one call, so that the test reads it
 * from one variable.
 */
export function joinSecretKeystrokes(calls: JournalEntry[]): JournalEntry[] {
  const isSecret = (entry: JournalEntry): boolean =>
    entry.tool === 'press_key' && isSecretKeystroke(String(entry.arguments.key), targetOf(entry));
  const joined: JournalEntry[] = [];
  for (const entry of calls) {
    const last = joined.at(-1);
    const target = last && targetOf(last);
    const isSameField =
      last?.place?.pageId === entry.place?.pageId &&
      (!target || (targetOf(entry) ?? target).name === target.name);
    if (last && isSecret(last) && isSecret(entry) && isSameField) {
      const result = { ...(entry.result as Effects), target };
      joined[joined.length - 1] = { ...last, result };
    } else joined.push(entry);
  }
  return joined;
}
