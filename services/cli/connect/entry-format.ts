import type { Entry } from './clients.ts';

type EntryKey = [section: string, name: string];

/** Edits one server's entry in the text of a client's file, and nothing else. Throws if the text does not parse. */
export interface EntryFormat {
  read(file: string, text: string, key: EntryKey): unknown;
  write(file: string, text: string, key: EntryKey, entry: Entry): string;
  remove(file: string, text: string, key: EntryKey): string;
}
