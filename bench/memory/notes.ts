const VERBS = ['Fixed', 'Moved', 'Cached', 'Tested', 'Renamed', 'Traced', 'Removed'];
const PARTS = [
  'cart',
  'checkout',
  'router',
  'search',
  'login',
  'invoice',
  'upload',
  'theme',
  'grid',
  'feed',
  'map',
];
const CAUSES = ['a stale closure', 'a missing key', 'a race at start-up', 'a slow query', 'a rounding error'];

const pick = (words: string[], n: number): string => words[n % words.length] ?? '';

/** The nth of an endless run of different memories, 25 to a conversation. */
export function noteNumber(n: number) {
  const part = pick(PARTS, n);
  return {
    sessionId: `session-${Math.floor(n / 25)}`,
    prompt: `Why does the ${part} fail in build ${n}?`,
    thought: `It could be ${pick(CAUSES, n)}.`,
    response: `${pick(VERBS, n)} the handler in src/${part}/step${n % 97}.ts, see #${n + 1}.`,
  };
}
