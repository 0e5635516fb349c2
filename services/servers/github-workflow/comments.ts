import { ToolError } from '../../base/tool-error.ts';
import type { GitHub } from './client.ts';
import { DOCUMENTS } from './graphql.ts';
import { PAGE_SIZE } from './paging.ts';
import {
  type Connect,
  numberOf,
  previewBody,
  required,
  publishedText,
  type Tools,
  userOf,
} from './tool-parts.ts';

export interface CommentNode {
  id: string;
  url: string;
}

interface Owned {
  repository?: { id: string };
}

export function commentTools(connect: Connect): Tools<'manage_issue_comment' | 'get_conversation'> {
  return {
    manage_issue_comment: {
      preview: (args, call) =>
        previewBody(
          args.action === 'create'
            ? `New comment on #${numberOf(args)}`
            : `New text for comment ${required(args.comment_id, 'comment_id', 'update')}`,
          args,
          call,
        ),
      async run(args, call) {
        const body = publishedText(args);
        if (args.action === 'update') {
          const id = required(args.comment_id, 'comment_id', 'update');
          return {
            message: 'Updated the comment.',
            commentId: id,
            url: await update(await connect(call), id, body),
          };
        }
        const issue_number = numberOf(args);
        const { rest, at } = await connect(call);
        const { data } = await rest.issues.createComment({ ...at, issue_number, body });
        return { message: `Commented on #${issue_number}.`, commentId: String(data.id), url: data.html_url };
      },
    },

    async get_conversation(args, call) {
      const issue_number = numberOf(args);
      const { rest, paginate, at } = await connect(call);
      const { data } = await (args.pr_number === undefined
        ? rest.issues.get({ ...at, issue_number })
        : rest.pulls.get({ ...at, pull_number: issue_number }));
      const comments = await paginate(rest.issues.listComments, { ...at, issue_number, per_page: PAGE_SIZE });
      const nodes = comments.map(({ id, user, body = '', created_at }) => ({
        id: String(id),
        author: userOf(user),
        body,
        createdAt: created_at,
      }));
      return { title: data.title, body: data.body ?? '', author: userOf(data.user), comments: { nodes } };
    },
  };
}

async function update(github: GitHub, id: string, body: string): Promise<string> {
  if (/^\d+$/.test(id)) {
    return (await github.rest.issues.updateComment({ ...github.at, comment_id: Number(id), body })).data
      .html_url;
  }
  await requireOwnComment(github, id);
  const data = await github.graphql<{ updateIssueComment: { issueComment: CommentNode } }>(
    DOCUMENTS.updateIssueComment,
    { id, body },
  );
  return data.updateIssueComment.issueComment.url;
}

/**
 * Checks that a comment is in this repository. A node id can refer to any repository, but the user
 * approved a write to this one only.
 */
export async function requireOwnComment({ graphql, rest, at, name }: GitHub, id: string): Promise<void> {
  const { node } = await graphql<{ node: (Owned & { discussion?: Owned }) | null }>(
    DOCUMENTS.commentRepository,
    { id },
  );
  if ((node?.discussion ?? node)?.repository?.id === (await rest.repos.get(at)).data.node_id) return;
  throw new ToolError('NOT_FOUND', `${name} has no comment "${id}".`, 'Use the id that creating it gave.');
}
