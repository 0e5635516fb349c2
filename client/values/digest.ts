// The seeds are random for each page, because a hashed text may contain a password.
const SEEDS = crypto.getRandomValues(new Int32Array(2));

/** Uses two 32-bit hashes, because `crypto.subtle` is missing outside secure contexts. */
export function digest(text: string): string {
  let [first = 0, second = 0] = SEEDS;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code ^ (first >>> 15), 0x9e3779b1);
    second = Math.imul(second ^ code ^ (second >>> 13), 0x5f356495);
  }
  return `${first}:${second}`;
}
