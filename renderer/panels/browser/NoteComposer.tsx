import { X } from 'lucide-react';
import { type KeyboardEvent, useState } from 'react';
import { invoke, useFeed } from '../../host.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Linked } from '../../ui/Linked.tsx';
import { Select } from '../../ui/fields.tsx';
import { attempt } from '../../ui/toasts.ts';
import { type Draft, useNote } from './notes.ts';

export function NoteSubject({ name, source, count }: Pick<Draft, 'name' | 'source' | 'count'>) {
  return <Linked text={[name, count > 1 && `and ${count - 1} more`, source].filter(Boolean).join(' ')} />;
}

export function NoteComposer({ draft, onClose }: { draft: Draft; onClose: () => void }) {
  const text = useNote((state) => state.text);
  const [to, setTo] = useState(draft.owner ?? '');
  const names = new Set([draft.owner ?? [], (useFeed('agents.list') ?? []).map(({ name }) => name)].flat());

  const close = (): void => {
    useNote.setState({ draft: undefined });
    onClose();
  };
  const send = async (): Promise<void> => {
    await invoke('notes.send', text, ...(to ? [to] : []));
    useNote.setState({ text: '' });
    close();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
    event.preventDefault();
    if (text.trim() && !event.repeat) attempt(send());
  };

  return (
    <div
      className="note-composer"
      role="group"
      aria-label="New note"
      onKeyDown={({ key }) => key === 'Escape' && close()}
    >
      {draft.picture && <img src={draft.picture} alt="What you pointed at" />}
      <div className="stack tight grow">
        <div className="row">
          <span className="mono prose grow">
            <NoteSubject {...draft} />
          </span>
          <Select
            label="For"
            value={to}
            choices={[
              { value: '', label: 'For any agent' },
              ...[...names].map((name) => ({ value: name, label: `For ${name}` })),
            ]}
            onChange={setTo}
          />
          <IconButton icon={X} label="Discard the note" onClick={close} />
        </div>
        <div className="row">
          <textarea
            className="grow"
            aria-label="Note"
            placeholder="What do you want here?"
            rows={1}
            autoFocus
            value={text}
            onChange={(event) => useNote.setState({ text: event.target.value })}
            onKeyDown={onKeyDown}
          />
          <Button variant="primary" disabled={!text.trim()} onClick={() => attempt(send())}>
            Send
          </Button>
        </div>
        <p className="muted">
          The agent also gets its props and state{draft.picture && ', this picture'} and the page’s latest
          errors.
        </p>
      </div>
    </div>
  );
}
