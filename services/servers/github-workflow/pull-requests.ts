import { ToolError } from '../../base/tool-error.ts';
import { PAGE_SIZE, takeItems } from './paging.ts';
import { type Connect, type Tools, userOf } from './tool-parts.ts';

export function pullRequestTools(connect: Connect): Tools<'list_pull_requests' | 'get_pull_request_diff'> {
  return {
    async list_pull_requests({ limit, state }, call) {
      const { rest, paginate, at } = await connect(call);
      // To the REST API, a merged pull request is a closed one.
      const query = { ...at, state: state === 'merged' ? 'closed' : state, per_page: PAGE_SIZE } as const;
      const { items, more } = await takeItems(
        paginate.iterator(rest.pulls.list, query),
        limit,
        (pull) => state === 'all' || stateOf(pull).toLowerCase() === state,
      );
      const pullRequests = items.map((pull) => ({
        number: pull.number,
        title: pull.title,
        author: userOf(pull.user),
        url: pull.html_url,
        state: stateOf(pull),
        createdAt: pull.created_at,
      }));
      return { count: pullRequests.length, pullRequests, more };
    },

    async get_pull_request_diff({ pr_number }, call) {
      const { rest, at } = await connect(call);
      const response = await rest.pulls.get({ ...at, pull_number: pr_number, mediaType: { format: 'diff' } });
      const diff: unknown = response.data;
      if (typeof diff === 'string') return diff;
      if (diff instanceof ArrayBuffer) return new TextDecoder().decode(diff);
      throw new ToolError(
        'UNSUPPORTED',
        'This server does not send diffs.',
        'Check the pull request out, and use git.',
      );
    },
  };
}

function stateOf({
  state,
  merged_at,
}: {
  state: string;
  merged_at: string | null;
}): 'OPEN' | 'CLOSED' | 'MERGED' {
  if (state === 'open') return 'OPEN';
  return merged_at ? 'MERGED' : 'CLOSED';
}
