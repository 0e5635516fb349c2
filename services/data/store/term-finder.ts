import { stemmer } from 'stemmer';

/**
 * Returns a function that lists the stems of those `words` that occur in a full-text column's
 * value.
 */
export function termFinder(words: string[]): (terms: string) => string[] {
  const wanted = new Set(words.map(stemmer));
  // Stemming keeps a word's first letter, so terms that start with another letter need not be
  // stemmed.
  const openings = new Set(words.map((word) => word[0]));
  return (terms) => {
    const stems = [...new Set(terms.split(' '))].filter((term) => openings.has(term[0])).map(stemmer);
    return [...new Set(stems)].filter((stem) => wanted.has(stem));
  };
}
