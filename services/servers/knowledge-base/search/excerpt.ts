import { head } from '../../../base/text/text.ts';
import type { Passage } from './candidates.ts';
import { searchWords, wordFinder } from './query-words.ts';

const LINES = 3;
const LINE_LENGTH = 110;

export interface Excerpt {
  excerpt: string;
  excerptLine: number;
}

/** Picks the few lines of a passage that hold most of the query's words. */
export function excerptsFor(query: string): (passage: Passage) => Excerpt {
  const matchesIn = wordFinder(searchWords(query));

  /** A long line is shown from just before its first match. */
  function shorten(line: string): string {
    if (line.length <= LINE_LENGTH) return line;
    const match = [...line.matchAll(/\S+/g)].find(([word]) => matchesIn(word).length > 0)?.index ?? 0;
    const start = match > LINE_LENGTH / 2 ? line.lastIndexOf(' ', match - LINE_LENGTH / 4) + 1 : 0;
    const kept = head(line.slice(start), LINE_LENGTH);
    return `${start > 0 ? '…' : ''}${kept}${start + kept.length < line.length ? '…' : ''}`;
  }

  return ({ content, startLine }) => {
    const lines = content.split('\n');
    const matches = lines.map(matchesIn);
    // Ties go to a window that starts with a match. If nothing matches, the first line with words
    // is chosen.
    const worth = lines.map(
      (line, row) =>
        new Set(matches.slice(row, row + LINES).flat()).size * 4 +
        (matches[row]?.length ? 2 : 0) +
        (/\p{L}/u.test(line) ? 1 : 0),
    );
    const first = worth.indexOf(Math.max(...worth));
    const chosen = lines.slice(first, first + LINES);
    const indent = Math.min(...chosen.filter((line) => line.trim()).map((line) => line.search(/\S/)));
    const excerpt = chosen.map((line) => shorten(line.slice(indent).trimEnd())).join('\n');
    return { excerpt: excerpt.trimEnd(), excerptLine: startLine + first };
  };
}
