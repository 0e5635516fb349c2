import { EventEmitter } from 'node:events';
import { ToolError } from '../../base/tool-error.ts';
import type { Ownership } from '../../core/agents/ownership.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { Image } from '../../core/pipeline/replies.ts';

const MAX_NOTES = 50;
const MAX_TEXT_LENGTH = 4000;

export type NoteContext = Pick<
  Result<'host', 'wait_for_note'>,
  'url' | 'region' | 'elements' | 'moreElements' | 'components' | 'errors'
>;

/** What the person pointed at, as it was when they did. */
export interface Subject {
  /** The name that the policy's rules know the app by. */
  app: string;
  sessionId?: string;
  /** Absent for an app in the developer's own browser. */
  tab?: Ownership;
  context: NoteContext;
  picture?: Image;
}

export interface Note extends Subject {
  id: string;
  text: string;
  /** The agent that it is for. Without one, it goes to the first that asks. */
  to?: string;
  takenBy?: string;
  answer?: string;
  /** The agents that have been told that it waits. */
  told: Set<string>;
}

/** The person's notes to agents. Only the window adds one, so nothing that a page sends can. */
export class Notes extends EventEmitter<{ changed: [] }> {
  readonly #byId = new Map<string, Note>();
  #count = 0;

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  /** Oldest first. */
  list(): Note[] {
    return [...this.#byId.values()];
  }

  find(id: string): Note | undefined {
    return this.#byId.get(id);
  }

  add(subject: Subject, text: string, to?: string): Note {
    if (!text.trim()) throw new ToolError('INVALID_ARGUMENT', 'The note is empty.', 'Say what you want.');
    if (text.length > MAX_TEXT_LENGTH)
      throw new ToolError('TOO_LARGE', `The note is over ${MAX_TEXT_LENGTH} characters long.`, 'Shorten it.');
    if (this.#byId.size >= MAX_NOTES) {
      const done = this.list().find(({ answer }) => answer !== undefined);
      if (!done)
        throw new ToolError('TOO_LARGE', `${MAX_NOTES} notes have no answer yet.`, 'Remove some first.');
      this.#byId.delete(done.id);
    }
    const note = { ...subject, id: `n${++this.#count}`, text: text.trim(), to, told: new Set<string>() };
    this.#byId.set(note.id, note);
    this.emit('changed');
    return note;
  }

  update(note: Note, change: Pick<Note, 'takenBy' | 'answer'>): void {
    Object.assign(note, change);
    this.emit('changed');
  }

  remove(id: string): void {
    if (this.#byId.delete(id)) this.emit('changed');
  }
}
