import { ToolError } from '../../../base/tool-error.ts';
import type { GitHub } from '../client.ts';
import { PAGE_SIZE, takeAll } from '../paging.ts';
import { labelNames, loginsOf, userOf } from '../tool-parts.ts';
import { type IssueContent, type IssueFacts, renderComments, tidyFields } from './issue-file.ts';

/** A change can take a moment to reach GitHub's lists. */
const OVERLAP_MS = 60_000;
/**
 * If a page has this many issues with comments, all the repository's comments are listed at once.
 * One request per issue would use up the hourly quota on a large repository.
 */
const MANY_WITH_COMMENTS = 20;

type RestIssue = Awaited<ReturnType<GitHub['rest']['issues']['get']>>['data'];
type RestComment = Awaited<ReturnType<GitHub['rest']['issues']['listComments']>>['data'][number];

export interface RemoteIssue extends Required<IssueContent> {
  facts: IssueFacts;
}

/**
 * Returns undefined for a pull request, and for a transferred issue, which redirects to another
 * number.
 */
export async function fetchIssue(github: GitHub, issue_number: number): Promise<RemoteIssue | undefined> {
  const { data } = await github.rest.issues.get({ ...github.at, issue_number });
  if (data.pull_request || data.number !== issue_number) return undefined;
  return convert(data, await commentsOf(github, data));
}

/**
 * Visits every issue changed after `since`, or all issues. Returns the `since` for the next sync.
 */
export async function visitIssues(
  github: GitHub,
  since: string | undefined,
  visit: (issue: RemoteIssue) => Promise<void>,
): Promise<string | undefined> {
  const { rest, paginate, at } = github;
  // Sorting by creation time keeps the pages stable when an issue changes during the listing.
  const query = {
    ...at,
    state: 'all',
    sort: 'created',
    direction: 'asc',
    since,
    per_page: PAGE_SIZE,
  } as const;
  let startedAt: number | undefined;
  let allComments: Map<string, RestComment[]> | undefined;

  for await (const { data, headers } of paginate.iterator(rest.issues.listForRepo, query)) {
    startedAt ??= Date.parse(headers.date ?? '');
    const issues = data.filter(({ pull_request }) => !pull_request);
    if (since === undefined && issues.filter(({ comments }) => comments > 0).length > MANY_WITH_COMMENTS) {
      allComments ??= await fetchAllComments(github);
    }
    for (const issue of issues) {
      // GitHub ends the list of all comments early in a large repository, so it may lack an issue's newest.
      const listed = allComments?.get(issue.url) ?? [];
      await visit(convert(issue, listed.length >= issue.comments ? listed : await commentsOf(github, issue)));
    }
  }
  return startedAt ? new Date(startedAt - OVERLAP_MS).toISOString() : undefined;
}

async function commentsOf(
  { rest, paginate, at }: GitHub,
  { number, comments }: RestIssue,
): Promise<RestComment[]> {
  return comments === 0
    ? []
    : paginate(rest.issues.listComments, { ...at, issue_number: number, per_page: PAGE_SIZE });
}

async function fetchAllComments({ rest, paginate, at }: GitHub): Promise<Map<string, RestComment[]>> {
  const byIssue = new Map<string, RestComment[]>();
  const query = { ...at, sort: 'created', direction: 'asc', per_page: PAGE_SIZE } as const;
  const { items: comments } = await takeAll(paginate.iterator(rest.issues.listCommentsForRepo, query)).catch(
    (error: unknown) => {
      // This list only saves requests. Without it, each issue's comments are fetched separately.
      if (ToolError.from(error).code === 'NOT_FOUND') return { items: [] };
      throw error;
    },
  );
  for (const comment of comments) {
    byIssue.set(comment.issue_url, [...(byIssue.get(comment.issue_url) ?? []), comment]);
  }
  return byIssue;
}

function convert(issue: RestIssue, comments: RestComment[]): RemoteIssue {
  return {
    facts: {
      number: issue.number,
      author: userOf(issue.user).login,
      url: issue.html_url,
      createdAt: issue.created_at,
      updatedAt: issue.updated_at,
    },
    fields: tidyFields({
      title: issue.title,
      state: issue.state === 'open' ? 'open' : 'closed',
      labels: labelNames(issue.labels),
      assignees: loginsOf(issue.assignees),
      body: issue.body ?? '',
    }),
    comments: renderComments(
      comments.map(({ user, created_at, body = '' }) => ({
        author: userOf(user).login,
        createdAt: created_at,
        body,
      })),
    ),
  };
}
