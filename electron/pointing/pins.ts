import type { AppSession } from '../../services/apps/bridge/app-session.ts';
import type { Note } from '../../services/apps/notes/notes.ts';
import { head } from '../../services/base/text/text.ts';
import type { Host } from '../../services/host/host.ts';
import { type Surface, surfaceOf } from './aim.ts';
import type { Pick } from './pointer.ts';

const COLORS = { waiting: '#855200', taken: '#4056d8', answered: '#136c3d' };
const WORDS_LENGTH = 45;
const ANSWER_LENGTH = 140;

interface Pinned {
  anchor: Pick['anchor'];
  origin?: string;
  /** The tab or frame, which outlasts a reload. */
  home: string;
}

const homeOf = ({ context, id }: AppSession): string => context?.id ?? id;
const cut = (text: string, length: number): string =>
  text.length > length ? `${head(text, length)}…` : text;

export function stateOf({ takenBy, answer }: Note): keyof typeof COLORS {
  return answer !== undefined ? 'answered' : takenBy === undefined ? 'waiting' : 'taken';
}

function labelOf({ text, takenBy, answer }: Note): string {
  const progress = answer === undefined ? `${takenBy} is on it` : `${takenBy}: ${cut(answer, ANSWER_LENGTH)}`;
  return `${cut(text, WORDS_LENGTH)}\n${takenBy === undefined ? 'Waiting for an agent' : progress}`;
}

/** Keeps each note's pin on its page, as the note moves on and as the page reloads. */
export class Pins {
  readonly #host: Host;
  readonly #pinned = new WeakMap<Note, Pinned>();
  /** What each session was last told to show. */
  readonly #shown = new WeakMap<AppSession, string>();

  constructor(host: Host) {
    this.#host = host;
    host.notes.on('changed', () => this.#draw());
    host.bridge.sessions.on('changed', () => this.#draw());
  }

  add(note: Note, { page, session }: Surface, anchor: Pick['anchor']): void {
    this.#pinned.set(note, {
      anchor,
      origin: session?.origin,
      home: page?.id ?? (session ? homeOf(session) : ''),
    });
    this.#draw();
  }

  #draw(): void {
    const { notes, bridge, secrets } = this.#host;
    for (const session of bridge.sessions.list()) {
      const pins = notes.list().flatMap((note) => {
        const pinned = this.#pinned.get(note);
        if (pinned?.home !== homeOf(session) || pinned.origin !== session.origin) return [];
        return { anchor: pinned.anchor, label: secrets.mask(labelOf(note)), color: COLORS[stateOf(note)] };
      });
      const json = JSON.stringify(pins);
      if (!session.registration || json === (this.#shown.get(session) ?? '[]')) continue;
      this.#shown.set(session, json);
      // The window lists the note too, so a page that cannot draw its pin loses nothing.
      this.#send(session, pins).catch(() => this.#shown.set(session, ''));
    }
  }

  async #send({ id, pageId }: AppSession, pins: { anchor: Pick['anchor']; label: string; color: string }[]) {
    await surfaceOf(this.#host, { sessionId: id, pageId }).request('show_pins', { pins });
  }
}
