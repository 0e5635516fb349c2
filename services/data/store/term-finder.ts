import { stemmer } from 'stemmer';

/** Gives a function that finds which of these words occur in a full-text column's terms, as their stems. */
export function termFinder(words: string[]): (terms: string) => string[] {
  const wanted = new Set(words.map(stemmer));
  // Stemming changes only the end of a word, so this spares most words the work.
  const openings = new Set(words.map((word) => word[0]));
  return (terms) => {
    const stems = [...new Set(terms.split(' '))].filter((term) => openings.has(term[0])).map(stemmer);
    return [...new Set(stems)].filter((stem) => wanted.has(stem));
  };
}
