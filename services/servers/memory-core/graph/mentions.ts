const EXTENSIONS =
  `astro bash c cc cfg cjs conf cpp cs css csv cts dart env ex exs go gql gradle graphql h hpp html
  ini java js json jsonc jsonl jsx kt less lock lua md mdx mjs mts php png prisma proto py rb rs sass scala scss sh
  sql svelte svg swift tf toml ts tsx txt vue xml yaml yml zig`.split(/\s+/);
const FILE_NAME = new RegExp(
  `(^|/)([^/]*[^/.]\\.(${EXTENSIONS.join('|')})|Dockerfile|Makefile|\\.(env|gitignore|npmrc))$`,
);
/** Products and everyday expressions that are spelled like files. */
const NOT_A_FILE =
  /^((node|vue|next|nuxt|react|three|express|d3|chart|neo)\.m?js|(process|import\.meta)\.env|(res|response)\.json)$/i;

const WORD = /[^\s"'`<>{}|,;*=]+/g;
const MAX_PATH_LENGTH = 300;
const ISSUE =
  /(?<![\w&/#]|(?:color|background|fill|stroke|solid):? ?["']?)#([1-9]\d{0,6})\b|\b(?:issue|ticket|PR|pull request)[ -]([1-9]\d{0,6})\b|\/(?:issues|pull)\/(\d{1,7})\b/gi;
const MAX_MENTIONS = 100;

export const FILE_PREFIX = 'file:';
export const ISSUE_PREFIX = 'issue-';

/** The node ids of the files and issues that a text names. */
export function mentionsIn(text: string, worktree: string): string[] {
  const issues = [...text.matchAll(ISSUE)].map(([, a, b, c]) => `${ISSUE_PREFIX}${a ?? b ?? c}`);
  const files = (text.match(WORD) ?? []).flatMap((word) => filesIn(word, worktree));
  return [...new Set([...issues, ...files])].slice(0, MAX_MENTIONS);
}

function filesIn(word: string, worktree: string): string[] {
  if (word.length > MAX_PATH_LENGTH || !/\.\w|file/.test(word) || word.includes('://')) return [];
  const top = `${worktree.replaceAll('\\', '/')}/`;
  // A Markdown link names its file after "](".
  return word.split('](').flatMap((part) => {
    const path = part
      .replaceAll('\\', '/')
      .replace(/^[([]+|(?<![)\].:!?。、])[)\].:!?。、]+$/g, '')
      .replace(/(#L\d+(-L?\d+)?|(:\d+){1,2}(-\d+)?)$/, '')
      .replace(top, '')
      .replace(/^\.\//, '');
    return FILE_NAME.test(path) && !NOT_A_FILE.test(path) && !/^[^/]*\(/.test(path)
      ? [FILE_PREFIX + path]
      : [];
  });
}
