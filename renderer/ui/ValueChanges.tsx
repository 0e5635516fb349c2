import { DiffView } from './CodeView.tsx';
import { visible } from './format.ts';

interface Change {
  path: string;
  before?: unknown;
  after?: unknown;
}

const isMultiline = (value: unknown): value is string => typeof value === 'string' && value.includes('\n');

function print(value: unknown): string {
  if (value === undefined) return '(not set)';
  return isMultiline(value) ? value : JSON.stringify(value, null, 2);
}

/** Each written path, before and after. */
export function ValueChanges({ changes }: { changes: Change[] }) {
  return changes.map(({ path, before, after }, index) => (
    <div key={index} className="stack tight">
      <code className="prose muted">{visible(path)}</code>
      <DiffView label={`Change of ${path}`} language="js" before={print(before)} after={print(after)} />
    </div>
  ));
}
