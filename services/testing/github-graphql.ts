import { schema } from '@octokit/graphql-schema';
import { buildClientSchema, graphql } from 'graphql';

/** Runs documents against GitHub's own schema, over a small model of relationships and discussions. */
export function createGraphql(
  api: (method: string, path: string, body?: object) => Promise<any>,
  allComments: () => Promise<any[]>,
) {
  const gitHubSchema = buildClientSchema(schema.json as any);
  const nodes = new Map<string, any>();
  const add = (node: any) => nodes.get(node.id) ?? nodes.set(node.id, node).get(node.id);
  const notFound = (what: string) => {
    throw Object.assign(new Error(`Could not resolve to ${what}.`), { type: 'NOT_FOUND' });
  };
  const repositoryId = async () => (await api('GET', '')).node_id;
  const issueComment = async (id: string) => (await allComments()).find(({ node_id }: any) => node_id === id);

  const rootValue = {
    repository: {
      id: repositoryId,
      async issue({ number }: any) {
        const { node_id } = await api('GET', `/issues/${number}`).catch(() => notFound('an Issue'));
        return add({ id: node_id, number, parent: null, blockedBy: { nodes: [] } });
      },
      discussionCategories: { nodes: ['Ideas', 'Q&A'].map((name) => ({ id: name, name })) },
      discussion: ({ number }: any) => nodes.get(`D_${number}`) ?? notFound('a Discussion'),
    },
    node: async ({ id }: any) =>
      nodes.get(id) ??
      ((await issueComment(id))
        ? { __typename: 'IssueComment', repository: { id: repositoryId } }
        : notFound('a node')),
    addSubIssue({ input }: any) {
      const child = nodes.get(input.subIssueId);
      if (child.parent && !input.replaceParent) throw new Error('Sub issue may only have one parent');
      child.parent = nodes.get(input.issueId);
    },
    removeSubIssue: ({ input }: any) => void (nodes.get(input.subIssueId).parent = null),
    addBlockedBy: ({ input }: any) =>
      void nodes.get(input.issueId).blockedBy.nodes.push(nodes.get(input.blockingIssueId)),
    removeBlockedBy({ input }: any) {
      const { blockedBy } = nodes.get(input.issueId);
      blockedBy.nodes = blockedBy.nodes.filter(({ id }: any) => id !== input.blockingIssueId);
    },
    async updateIssueComment({ input }: any) {
      const { id, html_url } = await issueComment(input.id);
      await api('PATCH', `/issues/comments/${id}`, { body: input.body });
      return { issueComment: { id: input.id, url: html_url } };
    },
    createDiscussion({ input }: any) {
      const number = nodes.size + 1;
      const url = `discussions/${number}/${input.categoryId}`;
      return { discussion: add({ id: `D_${number}`, number, url, repository: { id: input.repositoryId } }) };
    },
    addDiscussionComment({ input }: any) {
      const discussion = nodes.get(input.discussionId);
      const url = `${discussion.url}#${input.body}`;
      return { comment: add({ __typename: 'DiscussionComment', id: `DC_${nodes.size}`, discussion, url }) };
    },
    updateDiscussionComment({ input }: any) {
      const comment = nodes.get(input.commentId);
      return { comment: Object.assign(comment, { url: `${comment.discussion.url}#${input.body}` }) };
    },
  };

  return async ({ query, variables }: any) => {
    const { data, errors } = await graphql({
      schema: gitHubSchema,
      source: query,
      variableValues: variables,
      rootValue,
    });
    return {
      data,
      errors: errors?.map(({ message, originalError }: any) => ({ message, type: originalError?.type })),
    };
  };
}
