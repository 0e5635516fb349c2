import { Pencil, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { Memory, Summary } from '../../../services/servers/memory-core/views.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Badge } from '../../ui/labels.tsx';
import { MemoryEditor, type Part, PARTS } from './MemoryEditor.tsx';
import { when } from './entries.ts';
import { type Erasure, useMemory } from './store.ts';

const SOURCES = {
  model: 'Written by a model',
  agent: 'Written by an agent',
  extractive: 'Extract',
  imported: 'Imported',
};

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest' });
}

function EraseButton({ label, ...erasure }: Erasure & { label: string }) {
  return <IconButton icon={Trash2} label={label} onClick={() => useMemory.setState({ erasure })} />;
}

/** `total` is the number of memories that the conversation has now. */
export function SummaryCard({
  project,
  summary,
  total,
}: {
  project: string;
  summary: Summary;
  total: number;
}) {
  const { id, title, category, source, memoryCount, technologies } = summary;
  return (
    <article className="card memory-card summary" aria-label="Summary">
      <header className="row">
        <strong className="truncate grow">{title}</strong>
        <EraseButton project={project} target={{ id }} label="Erase the summary" what="this summary" />
      </header>
      <p className="prose">{summary.summary}</p>
      <div className="row wrap">
        <Badge tone="accent">{category}</Badge>
        <Badge>{SOURCES[source]}</Badge>
        {memoryCount < total && <Badge tone="warn">Outdated</Badge>}
        <span className="muted">{technologies.join(', ')}</span>
      </div>
    </article>
  );
}

export function MemoryCard({
  project,
  memory,
  isFound,
}: {
  project: string;
  memory: Memory;
  isFound: boolean;
}) {
  const { id, timestamp, agent, model } = memory;
  const parts = (Object.keys(PARTS) as Part[]).filter((part) => memory[part]);
  const [isEditing, setEditing] = useState(false);
  return (
    <article
      className="card memory-card"
      aria-label="Memory"
      aria-current={isFound}
      ref={isFound ? reveal : undefined}
    >
      <header className="row">
        <span className="muted truncate grow">
          {[when(timestamp), agent, model].filter(Boolean).join(' · ')}
        </span>
        <IconButton icon={Pencil} label="Edit the memory" onClick={() => setEditing(true)} />
        <EraseButton
          project={project}
          target={{ id }}
          label="Erase the memory"
          what="this memory, and the summary of its conversation"
        />
      </header>
      <dl>
        {parts.map((part) => (
          <div key={part}>
            <dt className="eyebrow">{PARTS[part]}</dt>
            <dd className={part === 'thought' ? 'prose muted' : 'prose'}>{memory[part]}</dd>
          </div>
        ))}
      </dl>
      {isEditing && <MemoryEditor project={project} memory={memory} onClose={() => setEditing(false)} />}
    </article>
  );
}
