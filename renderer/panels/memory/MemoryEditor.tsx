import { useState } from 'react';
import type { Memory } from '../../../services/servers/memory-core/views.ts';
import { callTool } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog, DialogHeader } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/labels.tsx';
import { describeError } from '../../ui/toasts.ts';

export const PARTS = { prompt: 'Prompt', thought: 'Thought', response: 'Response' } as const;
export type Part = keyof typeof PARTS;

export function MemoryEditor({
  project,
  memory,
  onClose,
}: {
  project: string;
  memory: Memory;
  onClose: () => void;
}) {
  const [metadata, setMetadata] = useState<Partial<Record<Part, string>>>({});
  const [problem, setProblem] = useState<string>();
  const save = (): void =>
    void callTool('memory-core', 'update_memories', { updates: [{ id: memory.id, metadata }] }, project).then(
      onClose,
      (error: unknown) => setProblem(describeError(error)),
    );

  return (
    <Dialog label="Edit the memory" keepsOnClickOutside onClose={onClose}>
      <DialogHeader title="Edit the memory" onClose={onClose} />
      <div className="stack padded">
        {(Object.keys(PARTS) as Part[]).map((part) => (
          <label key={part} className="stack tight">
            <span className="eyebrow">{PARTS[part]}</span>
            <textarea
              rows={2}
              data-autofocus
              value={metadata[part] ?? memory[part]}
              onChange={(event) => setMetadata({ ...metadata, [part]: event.target.value })}
            />
          </label>
        ))}
        {problem && <Notice tone="danger">{problem}</Notice>}
        <div className="row">
          <span className="muted grow">Saving erases the summary of this conversation.</span>
          <Button variant="primary" disabled={Object.keys(metadata).length === 0} onClick={save}>
            Save
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
