import { Linked } from './Linked.tsx';
import type { Tone } from './labels.tsx';

export interface Line {
  text: string;
  /** A word or a sign before the text. */
  mark?: string;
  tone?: Tone;
}

/** A titled list of short lines, or nothing if it is empty. */
export function LineList({ title, lines = [] }: { title: string; lines?: (Line | string)[] }) {
  if (lines.length === 0) return null;
  return (
    <section className="stack tight" aria-label={title}>
      <h3 className="eyebrow">{title}</h3>
      <ul className="lines">
        {lines.map((line, index) => {
          const { text, mark, tone = 'neutral' } = typeof line === 'string' ? ({ text: line } as Line) : line;
          return (
            <li key={index} className="prose" data-tone={tone}>
              {mark && <span className="toned">{mark} </span>}
              <Linked text={text} />
            </li>
          );
        })}
      </ul>
    </section>
  );
}
