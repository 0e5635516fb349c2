import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { counted, visible } from './format.ts';

const PAGE = 100;

interface NodeProps {
  name?: string;
  value: unknown;
  /** How many levels start open. */
  depth: number;
}

function hasMembers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function Node({ name, value, depth }: NodeProps) {
  const label = name !== undefined && <span className="token property">{visible(name)}: </span>;
  if (hasMembers(value)) {
    return <Branch label={label} value={value} depth={depth} />;
  }
  const text =
    typeof value === 'string' ? `"${value}"` : value === undefined ? 'undefined' : JSON.stringify(value);
  const kind = typeof value === 'string' ? 'string' : typeof value === 'object' ? 'punctuation' : 'number';
  return (
    <div className="leaf">
      {label}
      <span className={`token ${kind}`}>{visible(text)}</span>
    </div>
  );
}

function Members({ value, depth }: { value: object; depth: number }) {
  const [shown, setShown] = useState(PAGE);
  const entries: [string, unknown][] = Object.entries(value);
  return (
    <div>
      {entries.slice(0, shown).map(([key, child]) => (
        <Node key={key} name={key} value={child} depth={depth - 1} />
      ))}
      {entries.length > shown && (
        <Button variant="ghost" onClick={() => setShown(shown + PAGE)}>
          Show more ({entries.length - shown} left)
        </Button>
      )}
    </div>
  );
}

function Branch({ label, value, depth }: { label: ReactNode; value: object; depth: number }) {
  const [open, setOpen] = useState(depth > 0);
  const { length } = Object.keys(value);
  const size = Array.isArray(value) ? `[${counted(length, 'item')}]` : `{${counted(length, 'key')}}`;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {label}
        <span className="muted">{size}</span>
      </summary>
      {open && <Members value={value} depth={depth} />}
    </details>
  );
}

export function JsonTree({ value, depth = 3 }: { value: unknown; depth?: number }) {
  return (
    <div className="json-tree mono">
      {hasMembers(value) ? <Members value={value} depth={depth} /> : <Node value={value} depth={depth} />}
    </div>
  );
}
