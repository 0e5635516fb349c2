import { Pencil } from 'lucide-react';
import type { ApprovalRequest } from '../../services/core/pipeline/approvals.ts';
import { Button } from '../ui/Button.tsx';
import { CodeView, DiffView } from '../ui/CodeView.tsx';
import { Linked } from '../ui/Linked.tsx';
import { Secrets } from '../ui/Secrets.tsx';
import { ValueChanges } from '../ui/ValueChanges.tsx';
import { visible } from '../ui/format.ts';
import { Badge } from '../ui/labels.tsx';
import type { Answer } from './answers.ts';

interface PreviewProps {
  request: ApprovalRequest;
  answer: Answer;
  onChange: (change: Partial<Answer>) => void;
}

/** Shows what the request would do. */
export function RequestPreview({ request: { preview, arguments: args }, answer, onChange }: PreviewProps) {
  const { draft, isEditing } = answer;
  if (!preview) return <Arguments args={args} />;

  const subject = (
    <strong className="prose grow">
      <Linked text={preview.subject} />
    </strong>
  );
  if (preview.kind === 'values') {
    return (
      <>
        <div className="row">{subject}</div>
        <Secrets value={preview.changes}>{(changes) => <ValueChanges changes={changes} />}</Secrets>
      </>
    );
  }

  const proposed = preview.kind === 'code' ? preview.after : preview.text;
  const text = draft ?? proposed;
  return (
    <>
      <div className="row">
        {subject}
        {preview.editableArgument && (
          <Button
            variant="ghost"
            icon={Pencil}
            aria-pressed={isEditing}
            onClick={() => onChange({ isEditing: !isEditing })}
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
          onChange={({ target: { value } }) => onChange({ draft: value === proposed ? undefined : value })}
        />
      )}
      {draft !== undefined && (
        <div className="row">
          <span className="grow">
            <Badge tone="accent">Approve runs your version</Badge>
          </span>
          <Button variant="ghost" onClick={() => onChange({ draft: undefined })}>
            Discard
          </Button>
        </div>
      )}
    </>
  );
}

/** Shows the arguments in full, because a collapsed part could hide something important. */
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
