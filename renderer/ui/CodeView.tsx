import { diffLines } from 'diff';
import { normalizeTokens, Prism, type Token } from 'prism-react-renderer';
import { type CSSProperties, type ReactNode, useMemo } from 'react';
import { CopyButton } from './Button.tsx';
import { visible } from './format.ts';
import type { Tone } from './labels.tsx';

/** In characters. Longer code is shown whole but plain, since colouring it would stall the window. */
const MAX_COLOURED = 100_000;
const DIFF_TIMEOUT_MS = 500;

interface Line {
  tokens: Token[];
  gutter?: string;
  tone?: Tone;
}

function tokenize(code: string, language: string): Token[][] {
  const grammar = code.length <= MAX_COLOURED ? Prism.languages[language] : undefined;
  const lines = normalizeTokens(grammar ? Prism.tokenize(code, grammar) : [code]);
  return lines.map((tokens) => tokens.filter(({ empty }) => !empty));
}

function Lines({ lines, label, gutterWidth = 1 }: { lines: Line[]; label?: string; gutterWidth?: number }) {
  const style = { '--gutter': `${gutterWidth}ch` } as CSSProperties;
  return (
    <div className="code mono" role="group" aria-label={label ?? 'Code'} tabIndex={0} style={style}>
      {lines.map(({ tokens, gutter, tone }, row) => (
        <div key={row} className="code-line" data-gutter={gutter} data-tone={tone}>
          <span>
            {tokens.map(({ types, content }, column): ReactNode => (
              <span key={column} className={`token ${types.join(' ')}`}>
                {visible(content)}
              </span>
            ))}
          </span>
        </div>
      ))}
    </div>
  );
}

interface CodeViewProps {
  code: string;
  /** A Prism language, such as tsx, json, css or markup. Any other is shown plain. */
  language?: string;
  label?: string;
  /** Numbers the lines, from this one. */
  firstLine?: number;
  markedLine?: number;
}

export function CodeView({ code, language = 'tsx', label, firstLine, markedLine }: CodeViewProps) {
  const rows = useMemo(() => tokenize(code, language), [code, language]);
  const lines = rows.map((tokens, index): Line => {
    const number = (firstLine ?? 1) + index;
    const gutter = firstLine === undefined ? undefined : String(number);
    return { tokens, gutter, tone: number === markedLine ? 'accent' : undefined };
  });
  return <Lines lines={lines} label={label} gutterWidth={lines.at(-1)?.gutter?.length} />;
}

/** Code with a button that copies it. */
export function Snippet({ label, ...props }: CodeViewProps & { label: string }) {
  return (
    <div className="snippet">
      <CodeView label={label} {...props} />
      <CopyButton text={props.code} label={`Copy ${label}`} />
    </div>
  );
}

/** Each side is coloured as a whole, so a string or comment that spans lines keeps its colour. */
function compare(before: string, after: string, language: string): Line[] {
  const [old, next] = [before, after].map((code) => code.replace(/\r\n?/g, '\n').replace(/\n$/, '')) as [
    string,
    string,
  ];
  const oldRows = old ? tokenize(old, language) : [];
  const newRows = next ? tokenize(next, language) : [];
  const changes = diffLines(old && `${old}\n`, next && `${next}\n`, { timeout: DIFF_TIMEOUT_MS }) ?? [
    { count: oldRows.length, removed: true, added: false },
    { count: newRows.length, removed: false, added: true },
  ];
  return changes.flatMap(({ count, added, removed }): Line[] => {
    const dropped = added ? [] : oldRows.splice(0, count);
    if (removed) return dropped.map((tokens) => ({ tokens, gutter: '−', tone: 'danger' }));
    return newRows
      .splice(0, count)
      .map((tokens) => (added ? { tokens, gutter: '+', tone: 'ok' } : { tokens, gutter: ' ' }));
  });
}

interface DiffViewProps {
  before: string;
  after: string;
  language?: string;
  label?: string;
}

export function DiffView({ before, after, language = 'tsx', label = 'Diff' }: DiffViewProps) {
  const lines = useMemo(() => compare(before, after, language), [before, after, language]);
  return <Lines lines={lines} label={label} />;
}
