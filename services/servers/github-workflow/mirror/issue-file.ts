import { isScalar, parseDocument, stringify } from 'yaml';
import { z } from 'zod';
import { ToolError } from '../../../base/tool-error.ts';

const FORMAT = '1';
const COMMENTS_MARK = '<!-- Comments: a copy from GitHub. Edit only above this line. -->';

/** The editable fields of an issue, normalized so that they can be compared. */
export interface IssueFields {
  title: string;
  state: 'open' | 'closed';
  labels: string[];
  assignees: string[];
  body: string;
}

export interface IssueContent {
  fields: IssueFields;
  /** The comments as Markdown, or undefined if the file has no COMMENTS_MARK line. */
  comments?: string;
}

export interface IssueFacts {
  number: number;
  author: string;
  url: string;
  createdAt: string;
  updatedAt: string;
}

const names = z.union(
  [z.array(z.string().min(1)), z.literal('').transform(() => [])],
  'expected a list, such as [one, two]',
);
const frontMatterSchema = z.strictObject({
  format: z.literal(FORMAT).optional(),
  number: z.string(),
  title: z.string().trim().min(1).max(256),
  state: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['open', 'closed'])),
  labels: names,
  assignees: names,
  author: z.unknown().optional(),
  url: z.unknown().optional(),
  createdAt: z.unknown().optional(),
  updatedAt: z.unknown().optional(),
});

/** Normalizes line endings and surrounding blank lines, which differ between editors. */
export function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^([ \t]*\n)+/, '')
    .trimEnd();
}

export function tidyFields({ title, state, labels, assignees, body }: IssueFields): IssueFields {
  const sorted = (list: string[]): string[] => [...new Set(list)].sort();
  return {
    title: title.trim(),
    state,
    labels: sorted(labels),
    assignees: sorted(assignees),
    body: tidy(body),
  };
}

export function renderMarkdown(frontMatter: object, ...blocks: string[]): string {
  const yaml = stringify({ format: Number(FORMAT), ...frontMatter }, { lineWidth: 0 });
  return `${[`---\n${yaml}---`, ...blocks.filter(Boolean)].join('\n\n')}\n`;
}

export function renderComments(comments: { author: string; createdAt: string; body: string }[]): string {
  const blocks = comments.map(
    ({ author, createdAt, body }) => `### @${author}, ${createdAt}\n\n${tidy(body)}`,
  );
  // The parser splits a file at the last COMMENTS_MARK, so a mark inside a comment is escaped.
  return tidy(blocks.join('\n\n').replaceAll(COMMENTS_MARK, COMMENTS_MARK.replace('<', '&lt;')));
}

export function renderIssue(
  { number, ...facts }: IssueFacts,
  { fields, comments = '' }: IssueContent,
): string {
  const { body, ...head } = fields;
  const mark = comments || body.includes(COMMENTS_MARK) ? COMMENTS_MARK : '';
  return renderMarkdown({ number, ...head, ...facts }, body, mark, comments);
}

export function parseIssue(text: string, number: number): IssueContent {
  const [, yaml, rest = ''] = /^\s*---[ \t]*\n([^]*?)\n---[ \t]*(?:\n|$)([^]*)/.exec(tidy(text)) ?? [];
  if (yaml === undefined) throw unreadable('It does not start with front matter between two lines of ---');

  // In this schema every value is text, so a title such as 404 or "no" stays as it was typed.
  const document = parseDocument(`\n${yaml}`, { schema: 'failsafe' });
  const [error] = document.errors;
  if (error) throw unreadable(`Its front matter is not YAML: ${error.message.split(':\n')[0] ?? ''}`);
  const title = document.get('title', true);
  if (isScalar(title) && title.type === 'PLAIN' && title.comment) {
    throw unreadable('YAML takes the # in its title for a comment, so the title needs quotes');
  }
  const parsed = frontMatterSchema.safeParse(document.toJS());
  if (!parsed.success) {
    const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(': '));
    throw unreadable(`Its front matter is wrong: ${problems.join('; ')}`);
  }
  if (parsed.data.number !== String(number))
    throw unreadable(`Its number is ${parsed.data.number}, and its name says ${number}`);

  const mark = rest.lastIndexOf(COMMENTS_MARK);
  return {
    fields: tidyFields({ ...parsed.data, body: mark < 0 ? rest : rest.slice(0, mark) }),
    comments: mark < 0 ? undefined : tidy(rest.slice(mark + COMMENTS_MARK.length)),
  };
}

export function unreadable(cause: string): ToolError {
  return new ToolError(
    'INVALID_ARGUMENT',
    `${cause}.`,
    "Correct the file, or delete it to get GitHub's version.",
  );
}
