import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { describeError } from './toasts.ts';

interface ValueEditorProps {
  name: string;
  value: unknown;
  onEdit: (value: unknown) => Promise<unknown>;
  /** The value as it is shown. */
  children: ReactNode;
}

function parse(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new Error('That is not JSON. Put text in double quotes.');
  }
}

/** A value that turns into a field. Enter writes it, and Escape leaves it as it was. */
export function ValueEditor({ name, value, onEdit, children }: ValueEditorProps) {
  const [draft, setDraft] = useState<string>();
  const [problem, setProblem] = useState<string>();
  const button = useRef<HTMLButtonElement>(null);
  const wantsFocus = useRef(false);
  useEffect(() => {
    if (wantsFocus.current) button.current?.focus();
    wantsFocus.current = false;
  }, [draft]);

  if (draft === undefined) {
    return (
      <button
        ref={button}
        type="button"
        className="editable"
        title={`Edit ${name}`}
        onClick={() => setDraft(JSON.stringify(value))}
      >
        {children}
      </button>
    );
  }

  const close = (keepsFocus: boolean): void => {
    wantsFocus.current = keepsFocus;
    setDraft(undefined);
    setProblem(undefined);
  };
  const save = async (): Promise<void> => {
    if (draft !== JSON.stringify(value)) await onEdit(parse(draft));
    close(true);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === 'Escape') close(true);
    if (event.key !== 'Enter' || event.repeat || event.nativeEvent.isComposing) return;
    event.preventDefault();
    save().catch((error: unknown) => setProblem(describeError(error)));
  };
  return (
    <>
      <input
        className="value-field"
        aria-label={`New value of ${name}`}
        aria-invalid={problem !== undefined}
        autoFocus
        value={draft}
        onFocus={(event) => event.target.select()}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onKeyDown}
        onBlur={() => draft === JSON.stringify(value) && close(false)}
      />
      {problem && (
        <div className="toned" data-tone="danger" role="alert">
          {problem}
        </div>
      )}
    </>
  );
}
