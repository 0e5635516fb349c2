import { type ReactNode, useState } from 'react';
import { Button } from './Button.tsx';
import { Linked } from './Linked.tsx';
import { ValueEditor } from './ValueEditor.tsx';
import { counted, visible } from './format.ts';
import { isEditable, pathOfMember } from './json-paths.ts';

const PAGE = 100;

export type OnEdit = (path: string, value: unknown) => Promise<unknown>;

interface NodeProps<Value = unknown> {
  name?: string;
  value: Value;
  /** How many levels start open. */
  depth: number;
  path?: string[];
  onEdit?: OnEdit;
}

function hasMembers(value: unknown): value is object {
  return typeof value === 'object' && value !== null && Object.keys(value).length > 0;
}

function Node({ name, value, ...rest }: NodeProps) {
  const label = name !== undefined && <span className="token property">{visible(name)}: </span>;
  if (hasMembers(value)) return <Branch label={label} value={value} {...rest} />;

  const { path, onEdit } = rest;
  const text =
    typeof value === 'string' ? `"${value}"` : value === undefined ? 'undefined' : JSON.stringify(value);
  const kind = typeof value === 'string' ? 'string' : typeof value === 'object' ? 'punctuation' : 'number';
  return (
    <div className="leaf">
      {label}
      {onEdit && isEditable(path, value) ? (
        <ValueEditor name={path.join('.')} value={value} onEdit={(next) => onEdit(path.join('.'), next)}>
          <span className={`token ${kind}`}>{visible(text)}</span>
        </ValueEditor>
      ) : (
        <span className={`token ${kind}`}>
          <Linked text={text} />
        </span>
      )}
    </div>
  );
}

function Members({ value, depth, path, onEdit }: NodeProps<object>) {
  const [shown, setShown] = useState(PAGE);
  const entries: [string, unknown][] = Object.entries(value);
  return (
    <div>
      {entries.slice(0, shown).map(([key, child]) => (
        <Node
          key={key}
          name={key}
          value={child}
          depth={depth - 1}
          path={pathOfMember(path, value, key)}
          onEdit={onEdit}
        />
      ))}
      {entries.length > shown && (
        <Button variant="ghost" onClick={() => setShown(shown + PAGE)}>
          Show more ({entries.length - shown} left)
        </Button>
      )}
    </div>
  );
}

function Branch({ label, ...props }: NodeProps<object> & { label: ReactNode }) {
  const { value, depth } = props;
  const [open, setOpen] = useState(depth > 0);
  const { length } = Object.keys(value);
  const size = Array.isArray(value) ? `[${counted(length, 'item')}]` : `{${counted(length, 'key')}}`;
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {label}
        <span className="muted">{size}</span>
      </summary>
      {open && <Members {...props} />}
    </details>
  );
}

/** With `onEdit`, its values can be edited in place. */
export function JsonTree({ value, depth = 3, onEdit }: { value: unknown; depth?: number; onEdit?: OnEdit }) {
  return (
    <div className="json-tree mono">
      {hasMembers(value) ? (
        <Members value={value} depth={depth} path={[]} onEdit={onEdit} />
      ) : (
        <Node value={value} depth={depth} />
      )}
    </div>
  );
}
