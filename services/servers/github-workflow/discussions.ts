import { ToolError } from '../../base/tool-error.ts';
import { type CommentNode, requireOwnComment } from './comments.ts';
import { DOCUMENTS } from './graphql.ts';
import { type Connect, previewBody, required, publishedText, type Tools } from './tool-parts.ts';

interface Categories {
  repository: { id: string; discussionCategories: { nodes: { id: string; name: string }[] } };
}

interface Created {
  createDiscussion: { discussion: { id: string; number: number; url: string } };
}

type Commented<Mutation extends string> = Record<Mutation, { comment: CommentNode }>;

export function discussionTools(connect: Connect): Tools<'create_discussion' | 'manage_discussion_comment'> {
  return {
    create_discussion: {
      preview: (args, call) => previewBody(`New discussion "${args.title}" (${args.category})`, args, call),
      async run({ title, body, category }, call) {
        const { graphql, at, name } = await connect(call);
        const { repository } = await graphql<Categories>(DOCUMENTS.discussionCategories, at);
        const categories = repository.discussionCategories.nodes;
        const categoryId = categories.find(
          (known) => known.name.toLowerCase() === category.toLowerCase(),
        )?.id;
        if (!categoryId) {
          const names = categories.map((known) => known.name).join(', ');
          throw new ToolError(
            'NOT_FOUND',
            `${name} has no discussion category "${category}".`,
            names ? `Use one of: ${names}.` : "Turn discussions on in the repository's settings.",
          );
        }
        const variables = { repositoryId: repository.id, categoryId, title, body };
        const { id, number, url } = (await graphql<Created>(DOCUMENTS.createDiscussion, variables))
          .createDiscussion.discussion;
        return { discussionNumber: number, id, url };
      },
    },

    manage_discussion_comment: {
      preview: (args, call) =>
        previewBody(
          args.action === 'create'
            ? `New comment on discussion ${required(args.discussion_number, 'discussion_number', 'create')}`
            : `New text for discussion comment ${required(args.comment_id, 'comment_id', 'update')}`,
          args,
          call,
        ),
      async run(args, call) {
        const github = await connect(call);
        const { graphql, at } = github;
        const body = publishedText(args);
        if (args.action === 'update') {
          const id = required(args.comment_id, 'comment_id', 'update');
          await requireOwnComment(github, id);
          const data = await graphql<Commented<'updateDiscussionComment'>>(
            DOCUMENTS.updateDiscussionComment,
            { id, body },
          );
          return {
            message: 'Updated the comment.',
            commentId: id,
            url: data.updateDiscussionComment.comment.url,
          };
        }
        const number = required(args.discussion_number, 'discussion_number', 'create');
        const { repository } = await graphql<{ repository: { discussion: { id: string } } }>(
          DOCUMENTS.discussion,
          { ...at, number },
        );
        const data = await graphql<Commented<'addDiscussionComment'>>(DOCUMENTS.addDiscussionComment, {
          id: repository.discussion.id,
          body,
        });
        const { id, url } = data.addDiscussionComment.comment;
        return { message: `Commented on discussion ${number}.`, commentId: id, url };
      },
    },
  };
}
