/**
 * Tests whole texts against a pattern in which `*` is any text, `?` is any character, and a backslash escapes.
 * One regular expression would backtrack through every `*`, so the parts between them are found in turn.
 */
export function wildcardMatcher(pattern: string): { test(text: string): boolean } {
  const parts: string[][] = [[]];
  for (const token of pattern.match(/\\?[^]/g) ?? []) {
    if (token === '*') parts.push([]);
    else parts.at(-1)?.push(token === '?' ? '[^]' : token.slice(-1).replace(/\W/, '\\$&'));
  }
  const searches = parts.map(
    (part, index) => new RegExp(part.join('') + (index === parts.length - 1 ? '$' : ''), index ? 'g' : 'y'),
  );
  return {
    test(text) {
      let position = 0;
      return searches.every((search) => {
        search.lastIndex = position;
        const isFound = search.test(text);
        position = search.lastIndex;
        return isFound;
      });
    },
  };
}
