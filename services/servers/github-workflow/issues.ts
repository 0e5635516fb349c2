import { clip } from '../../base/text/text.ts';
import { fitsTokens } from '../../base/text/tokens.ts';
import type { GitHub } from './client.ts';
import { PAGE_SIZE, takeItems } from './paging.ts';
import {
  type Connect,
  labelNames,
  loginsOf,
  missingFrom,
  previewBody,
  type Tools,
  userOf,
} from './tool-parts.ts';

const SHORT_BODY_LENGTH = 120;

export function issueTools(connect: Connect): Tools<'list_issues' | 'list_labels' | 'create_issue'> {
  return {
    async list_issues({ limit, state, labels, assignee }, call) {
      const github = await connect(call);
      const pages = github.paginate.iterator(github.rest.issues.listForRepo, {
        ...github.at,
        state,
        labels:
          labels
            ?.split(',')
            .map((label) => label.trim())
            .join(',') || undefined,
        assignee: assignee ? (await resolveLogins(github, [assignee]))[0] : undefined,
        per_page: PAGE_SIZE,
      });
      const { items, more } = await takeItems(pages, limit, (item) => !item.pull_request);
      const issues = items.map((issue) => ({
        number: issue.number,
        title: issue.title,
        body: issue.body ?? '',
        state: issue.state === 'open' ? ('OPEN' as const) : ('CLOSED' as const),
        author: userOf(issue.user),
        url: issue.html_url,
        labels: labelNames(issue.labels).map((name) => ({ name })),
        assignees: (issue.assignees ?? []).map(userOf),
        createdAt: issue.created_at,
        updatedAt: issue.updated_at,
      }));
      if (!fitsTokens(JSON.stringify(issues), call.maxTokens)) {
        for (const issue of issues) issue.body = clip(issue.body, SHORT_BODY_LENGTH);
      }
      return { count: issues.length, issues, more };
    },

    async list_labels(_, call) {
      const { paginate, rest, at } = await connect(call);
      const found = await paginate(rest.issues.listLabelsForRepo, { ...at, per_page: PAGE_SIZE });
      const labels = found.map(({ name, description, color }) => ({
        name,
        description: description ?? '',
        color,
      }));
      return { count: labels.length, labels };
    },

    create_issue: {
      preview({ title, body, labels = [], assignees = [] }, call) {
        const extras = [...labels, ...assignees.map((login) => login.replace(/^@?/, '@'))].join(', ');
        return previewBody(`New issue "${title}"${extras && ` (${extras})`}`, { body }, call);
      },
      async run({ title, body, labels = [], assignees: named = [] }, call) {
        const github = await connect(call);
        const assignees = await resolveLogins(github, named);
        const { data } = await github.rest.issues.create({ ...github.at, title, body, labels, assignees });
        const dropped = [
          ...missingFrom(labelNames(data.labels), labels),
          ...missingFrom(loginsOf(data.assignees), assignees),
        ];
        return {
          issueNumber: data.number,
          url: data.html_url,
          ...(dropped.length > 0 && {
            warning: `GitHub left out ${dropped.join(', ')}: setting them takes push access.`,
          }),
        };
      },
    },
  };
}

/** Replaces `@me` with the token's user, as the `gh` command does. */
export function resolveLogins({ rest }: GitHub, names: string[]): Promise<string[]> {
  return Promise.all(
    names.map(async (name) =>
      name === '@me' ? (await rest.users.getAuthenticated()).data.login : name.replace(/^@/, ''),
    ),
  );
}
