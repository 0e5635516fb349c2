import { diffLines } from 'diff';
import { ChevronsUpDown } from 'lucide-react';
import { normalizeTokens, Prism, type Token } from 'prism-react-renderer';
import { type CSSProperties, type ReactNode, useMemo, useState } from 'react';
import { Button, CopyButton } from './Button.tsx';
import { foldUnchanged } from './fold-unchanged.ts';
import { counted, visible } from './format.ts';
import type { Tone } from './labels.tsx';

/** Code with more characters than this is not highlighted, because that would stall the window. */
const MAX_COLOURED = 100_000;
const PAGE_LINES = 1000;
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

function CodeLine({ tokens, gutter, tone }: Line) {
  return (
    <div className="code-line" data-gutter={gutter} data-tone={tone}>
      <span>
        {tokens.map(({ types, content }, column) => (
          <span key={column} className={`token ${types.join(' ')}`}>
            {visible(content)}
          </span>
        ))}
      </span>
    </div>
  );
}

/** Draws a page of lines at a time, and says how many are left, so that no length can stall the window. */
function Lines({
  lines,
  first = PAGE_LINES,
  noun = 'more line',
}: {
  lines: Line[];
  first?: number;
  noun?: string;
}) {
  const [shown, setShown] = useState(first);
  return (
    <>
      {lines.slice(0, shown).map((line, row) => (
        <CodeLine key={row} {...line} />
      ))}
      {lines.length > shown && (
        <Button
          variant="ghost"
          className="compact"
          icon={ChevronsUpDown}
          onClick={() => setShown(shown + PAGE_LINES)}
        >
          {counted(lines.length - shown, noun)}
        </Button>
      )}
    </>
  );
}

function Frame({
  label = 'Code',
  gutterWidth = 1,
  children,
}: {
  label?: string;
  gutterWidth?: number;
  children: ReactNode;
}) {
  const style = { '--gutter': `${gutterWidth}ch` } as CSSProperties;
  return (
    <div className="code mono" role="group" aria-label={label} tabIndex={0} style={style}>
      {children}
    </div>
  );
}

interface CodeViewProps {
  code: string;
  /** A Prism language, such as tsx, json, css or markup. Any other is shown plain. */
  language?: string;
  label?: string;
  /** If this is set, lines are numbered starting from it. */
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
  return (
    <Frame label={label} gutterWidth={lines.at(-1)?.gutter?.length}>
      <Lines lines={lines} />
    </Frame>
  );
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
  const runs = useMemo(() => foldUnchanged(compare(before, after, language)), [before, after, language]);
  return (
    <Frame label={label}>
      {runs.map(({ lines, isFolded }, index) => (
        <Lines
          key={`${index} ${String(isFolded)}`}
          lines={lines}
          {...(isFolded && { first: 0, noun: 'unchanged line' })}
        />
      ))}
    </Frame>
  );
}
