/**
 * GraphQL covers what the REST API lacks. A test validates each document against GitHub's schema.
 */
export const DOCUMENTS = {
  relationships: `query Relationships($owner: String!, $repo: String!, $number: Int!) {
    repository(owner: $owner, name: $repo) {
      issue(number: $number) { id parent { id number } blockedBy(first: 100) { nodes { id number } } }
    }
  }`,
  addSubIssue: `mutation AddSubIssue($parent: ID!, $child: ID!, $replace: Boolean!) {
    addSubIssue(input: { issueId: $parent, subIssueId: $child, replaceParent: $replace }) { clientMutationId }
  }`,
  removeSubIssue: `mutation RemoveSubIssue($parent: ID!, $child: ID!) {
    removeSubIssue(input: { issueId: $parent, subIssueId: $child }) { clientMutationId }
  }`,
  addBlockedBy: `mutation AddBlockedBy($parent: ID!, $child: ID!) {
    addBlockedBy(input: { issueId: $child, blockingIssueId: $parent }) { clientMutationId }
  }`,
  removeBlockedBy: `mutation RemoveBlockedBy($parent: ID!, $child: ID!) {
    removeBlockedBy(input: { issueId: $child, blockingIssueId: $parent }) { clientMutationId }
  }`,
  updateIssueComment: `mutation UpdateIssueComment($id: ID!, $body: String!) {
    updateIssueComment(input: { id: $id, body: $body }) { issueComment { id url } }
  }`,
  commentRepository: `query CommentRepository($id: ID!) {
    node(id: $id) {
      ... on IssueComment { repository { id } }
      ... on DiscussionComment { discussion { repository { id } } }
    }
  }`,
  discussionCategories: `query DiscussionCategories($owner: String!, $repo: String!) {
    repository(owner: $owner, name: $repo) { id discussionCategories(first: 100) { nodes { id name } } }
  }`,
  discussion: `query Discussion($owner: String!, $repo: String!, $number: Int!) {
    repository(owner: $owner, name: $repo) { discussion(number: $number) { id } }
  }`,
  createDiscussion: `mutation CreateDiscussion($repositoryId: ID!, $categoryId: ID!, $title: String!, $body: String!) {
    createDiscussion(input: { repositoryId: $repositoryId, categoryId: $categoryId, title: $title, body: $body }) {
      discussion { id number url }
    }
  }`,
  addDiscussionComment: `mutation AddDiscussionComment($id: ID!, $body: String!) {
    addDiscussionComment(input: { discussionId: $id, body: $body }) { comment { id url } }
  }`,
  updateDiscussionComment: `mutation UpdateDiscussionComment($id: ID!, $body: String!) {
    updateDiscussionComment(input: { commentId: $id, body: $body }) { comment { id url } }
  }`,
};
