import { stemmer } from 'stemmer';
import { termFinder } from '../../../data/store/term-finder.ts';
import { queryTerms, searchTerms } from '../../../data/store/terms.ts';

/** Maps words to the abbreviations that code uses for them. */
const SHORT_FORMS = new Map(
  `application:app argument:arg asynchronous:async attribute:attr authentication:auth authorization:auth
  button:btn command:cmd configuration:config connection:conn context:ctx database:db dependency:dep
  development:dev directory:dir documentation:doc environment:env expression:expr identifier:id
  implementation:impl information:info initialization:init library:lib message:msg navigation:nav
  parameter:param property:prop reference:ref repository:repo specification:spec statistics:stat
  synchronization:sync temporary:temp utility:util variable:var`
    .split(/\s+/)
    .map((pair) => pair.split(':') as [string, string])
    .map(([long, short]) => [stemmer(long), short]),
);

/** The terms to search for: the query's own, and the short forms that code uses for them. */
export function searchWords(query: string): string[] {
  const words = queryTerms(query).split(' ').filter(Boolean);
  return [...new Set([...words, ...words.flatMap((word) => SHORT_FORMS.get(stemmer(word)) ?? [])])];
}

/** Returns a function that lists the stems of those `words` that a text contains. */
export function wordFinder(words: string[]): (text: string) => string[] {
  const find = termFinder(words);
  return (text) => find(searchTerms(text));
}
