import { queryTerms } from '../../../data/store/terms.ts';
import type { MemoryRow } from '../tables.ts';
import { oneLine, titleOf } from '../views.ts';
import type { Draft } from './draft.ts';

const SENTENCES = 5;
const SENTENCE_LENGTH = 300;
/** Only the start of each text is read, because a long text states its subject early. */
const READ_CHARACTERS = 3000;
const READ_MEMORIES = 300;

const CATEGORY_WORDS = {
  bugfix: /\b(fix(e[sd])?|bugs?|crash(e[sd])?|regression|broken)\b/gi,
  feature: /\b(add(s|ed)?|implement(s|ed)?|features?)\b/gi,
  refactoring: /\b(refactor\w*|renamed?|clean(ed)?[ -]?up)\b/gi,
  documentation: /\b(docs|document(ed|ation)?|readme)\b/gi,
  'new-app': /\b(scaffold\w*|new app)\b/gi,
  analysis: /\b(analy[sz]\w+|investigat\w+|profil(ed|ing))\b/gi,
};

/**
 * Summarizes without a model, by picking the sentences that cover most of the conversation's
 * recurring words.
 */
export function extractSummary(memories: MemoryRow[]): Draft {
  const texts = spread(memories, READ_MEMORIES).map(({ prompt, thought, response }) =>
    (response.trim() || thought.trim() || prompt).slice(0, READ_CHARACTERS),
  );
  const sentences = [...new Set(texts.flatMap((text) => text.split(/(?<=[.!?])\s+|(?<=[。！？])|\n+/)))]
    .filter((sentence) => sentence.trim())
    .map((sentence) => ({
      text: oneLine(sentence, SENTENCE_LENGTH),
      words: queryTerms(sentence).split(' '),
    }));
  const weights = new Map<string, number>();
  for (const word of sentences.flatMap(({ words }) => words)) weights.set(word, (weights.get(word) ?? 0) + 1);

  const unused = new Set(sentences);
  const worth = ({ words }: { words: string[] }): number =>
    words.reduce((sum, word) => sum + Math.log1p(weights.get(word) ?? 0), 0) / Math.sqrt(words.length);
  for (let taken = 0; taken < SENTENCES && unused.size > 0; taken++) {
    const best = [...unused].reduce((leader, sentence) =>
      worth(sentence) > worth(leader) ? sentence : leader,
    );
    unused.delete(best);
    // Words already covered stop counting, so that the next sentence adds something new.
    for (const word of best.words) weights.delete(word);
  }

  const [first] = memories;
  const title = first ? titleOf(first) : '';
  const summary =
    sentences.flatMap((sentence) => (unused.has(sentence) ? [] : [sentence.text])).join(' ') || title;
  return {
    title,
    summary,
    category: categoryOf(`${title} ${texts.join(' ')}`),
    technologies: [],
    source: 'extractive',
  };
}

/** At most `count` items, evenly spaced from the first to the last. */
export function spread<Item>(items: Item[], count: number): Item[] {
  if (items.length <= count) return items;
  const kept = new Set(
    Array.from({ length: count }, (_, n) => Math.round((n * (items.length - 1)) / (count - 1))),
  );
  return items.filter((_, index) => kept.has(index));
}

function categoryOf(text: string): string {
  const counts = Object.entries(CATEGORY_WORDS).map(([name, words]) => ({
    name,
    count: text.match(words)?.length ?? 0,
  }));
  return counts.reduce((best, next) => (next.count > best.count ? next : best), { name: 'other', count: 0 })
    .name;
}
