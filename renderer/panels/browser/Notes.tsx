import { ChevronDown, ChevronUp, MessageSquarePlus, X } from 'lucide-react';
import { useRef, useState } from 'react';
import { type FeedValue, invoke, useFeed } from '../../host.ts';
import { keyLabel } from '../../shell/keys.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Select } from '../../ui/fields.tsx';
import { counted } from '../../ui/format.ts';
import { Badge } from '../../ui/labels.tsx';
import { attempt } from '../../ui/toasts.ts';
import { NoteComposer, NoteSubject } from './NoteComposer.tsx';
import { pointAndTell, useAims, useNote } from './notes.ts';
import { cancelPicking, type Picking, usePicking } from './picking.ts';

const TONES = { waiting: 'warn', taken: 'accent', answered: 'ok' } as const;

function adviceFor({ purpose, aim }: Picking): string {
  const how =
    purpose === 'note' ? 'Click or drag, or Tab and Enter. Shift adds more.' : 'Click, or Tab and Enter.';
  return aim.pageId === undefined ? `In your browser: ${how}` : how;
}

function NoteRow({ note }: { note: FeedValue<'notes.list'>[number] }) {
  const { id, text, state, to = 'an agent', takenBy, answer } = note;
  const progress = {
    waiting: `Waiting for ${to}`,
    taken: `${takenBy} is on it`,
    answered: `${takenBy} answered`,
  };
  return (
    <li>
      <div className="row">
        <strong className="prose grow">{text}</strong>
        <Badge tone={TONES[state]}>{progress[state]}</Badge>
        <IconButton
          icon={X}
          label={`Remove the note: ${text}`}
          onClick={() => attempt(invoke('notes.remove', id))}
        />
      </div>
      {answer !== undefined && (
        <p className="prose">
          <Linked text={answer} />
        </p>
      )}
      <p className="mono muted truncate">
        <NoteSubject {...note} />
      </p>
    </li>
  );
}

/** The bar keeps its height while the person picks, so that the page does not move under the pointer. */
export function Notes() {
  const notes = useFeed('notes.list') ?? [];
  const { hasTab, outside, chosen } = useAims();
  const picking = usePicking(({ current }) => current);
  const draft = useNote((state) => state.draft);
  const [isOpen, setOpen] = useState(true);
  const button = useRef<HTMLButtonElement>(null);
  if (!chosen && !draft && notes.length === 0) return null;

  const pages = [
    ...(hasTab ? [{ value: '', label: 'In this tab' }] : []),
    ...outside.map(({ sessionId, appName }) => ({
      value: sessionId,
      label: `In your browser: ${appName} · ${sessionId.slice(-4)}`,
    })),
  ];
  return (
    <section className="notes" aria-label="Notes">
      <div className="toolbar">
        <Button
          ref={button}
          icon={MessageSquarePlus}
          variant={picking ? 'primary' : 'plain'}
          title={picking ? 'Escape' : keyLabel('e')}
          disabled={!chosen}
          onClick={() => (picking ? cancelPicking() : attempt(pointAndTell(chosen)))}
        >
          {picking ? 'Stop picking' : 'Point and tell'}
        </Button>
        {outside.length > 0 && !picking && (
          <Select
            label="Where to point"
            choices={pages}
            value={chosen?.sessionId ?? ''}
            onChange={(outsideId) => useNote.setState({ outsideId })}
          />
        )}
        <span className="muted truncate grow" role="status">
          {picking && adviceFor(picking)}
        </span>
        {notes.length > 0 && !picking && (
          <Button
            variant="ghost"
            icon={isOpen ? ChevronDown : ChevronUp}
            aria-expanded={isOpen}
            onClick={() => setOpen(!isOpen)}
          >
            {counted(notes.length, 'note')}
          </Button>
        )}
      </div>
      {draft && <NoteComposer draft={draft} onClose={() => button.current?.focus()} />}
      {!draft && isOpen && notes.length > 0 && (
        <ul aria-live="polite">
          {notes.toReversed().map((note) => (
            <NoteRow key={note.id} note={note} />
          ))}
        </ul>
      )}
    </section>
  );
}
