import { Pencil } from 'lucide-react';
import { useState } from 'react';
import type { ApprovalRequest } from '../../services/pipeline/approvals.ts';
import { Button } from '../ui/Button.tsx';
import { CodeView, DiffView } from '../ui/CodeView.tsx';
import { visible } from '../ui/format.ts';
import { Secrets } from '../ui/Secrets.tsx';
import { ValueChanges } from '../ui/ValueChanges.tsx';

interface PreviewProps {
  request: ApprovalRequest;
  edited?: string;
  onEdit: (text: string) => void;
}

/** What the request would do, in its own terms. */
export function RequestPreview({ request: { preview, arguments: args }, edited, onEdit }: PreviewProps) {
  const [isEditing, setEditing] = useState(false);
  if (!preview) return <Arguments args={args} />;

  const subject = <strong className="prose grow">{visible(preview.subject)}</strong>;
  if (preview.kind === 'values') {
    return (
      <>
        <div className="row">{subject}</div>
        <Secrets value={preview.changes}>{(changes) => <ValueChanges changes={changes} />}</Secrets>
      </>
    );
  }

  const text = edited ?? (preview.kind === 'code' ? preview.after : preview.text);
  return (
    <>
      <div className="row">
        {subject}
        {preview.editableArgument && (
          <Button
            variant="ghost"
            icon={Pencil}
            aria-pressed={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            Edit
          </Button>
        )}
      </div>
      {preview.kind === 'code' ? (
        <DiffView before={preview.before} after={text} language={preview.language} />
      ) : (
        !isEditing && <blockquote className="prose">{visible(text)}</blockquote>
      )}
      {isEditing && (
        <textarea
          className={preview.kind === 'code' ? 'mono' : undefined}
          aria-label="Your version"
          autoFocus
          value={text}
          onChange={(event) => onEdit(event.target.value)}
        />
      )}
    </>
  );
}

/** Written out in full, since a folded part could hold what matters. */
export function Arguments({ args }: { args: Record<string, unknown> }) {
  return (
    <Secrets value={args}>
      {(shown) =>
        Object.entries(shown).map(([name, value]) => (
          <div key={name} className="stack tight">
            <code className="muted">{name}</code>
            <CodeView
              label={name}
              language="js"
              code={typeof value === 'string' ? value : JSON.stringify(value, null, 2)}
            />
          </div>
        ))
      }
    </Secrets>
  );
}
