// Drawn anew in each page, since a text may hold a password.
const SEEDS = crypto.getRandomValues(new Int32Array(2));

/** Two 32-bit hashes, as `crypto.subtle` is missing on pages that are not secure contexts. */
export function digest(text: string): string {
  let [first = 0, second = 0] = SEEDS;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code ^ (first >>> 15), 0x9e3779b1);
    second = Math.imul(second ^ code ^ (second >>> 13), 0x5f356495);
  }
  return `${first}:${second}`;
}
