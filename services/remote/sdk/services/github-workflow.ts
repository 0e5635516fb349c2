import type { Input } from '../../../core/catalog/operations.ts';
import { type Channel, healthService, toolsOf } from '../tools.ts';

type Comment = Omit<Input<'github-workflow', 'manage_issue_comment'>, 'action'>;
type Assignees = Omit<Input<'github-workflow', 'manage_issue_assignees'>, 'action'>;
type PullRequest = number | { pr_number: number };

export function githubServices(channel: Channel) {
  const { ready } = channel;
  const tools = toolsOf(channel, 'github-workflow');
  return {
    GH_HealthService: healthService(ready, tools.healthcheck),
    GH_IssueService: {
      ready,
      listIssues: tools.list_issues,
      createIssue: tools.create_issue,
      manageIssueComment: tools.manage_issue_comment,
      createComment: (args: Comment) => tools.manage_issue_comment({ ...args, action: 'create' }),
      updateComment: (comment_id: string, body: string) =>
        tools.manage_issue_comment({ action: 'update', comment_id, body }),
      manageIssueLabels: tools.manage_issue_labels,
      addLabels: (issue_number: number, labels: string[]) =>
        tools.manage_issue_labels({ action: 'add', issue_number, labels }),
      removeLabels: (issue_number: number, labels: string[]) =>
        tools.manage_issue_labels({ action: 'remove', issue_number, labels }),
      manageIssueAssignees: tools.manage_issue_assignees,
      assignIssue: (args: Assignees) => tools.manage_issue_assignees({ ...args, action: 'add' }),
      unassignIssue: (args: Assignees) => tools.manage_issue_assignees({ ...args, action: 'remove' }),
      updateIssueRelationship: tools.update_issue_relationship,
    },
    GH_PullRequestService: {
      ready,
      listPullRequests: tools.list_pull_requests,
      checkoutPullRequest: (pr: PullRequest) =>
        tools.checkout_pull_request(typeof pr === 'number' ? { pr_number: pr } : pr),
      getPullRequestDiff: (pr: PullRequest) =>
        tools.get_pull_request_diff(typeof pr === 'number' ? { pr_number: pr } : pr),
      getConversation: (pr: number | Input<'github-workflow', 'get_conversation'>) =>
        tools.get_conversation(typeof pr === 'number' ? { pr_number: pr } : pr),
    },
    GH_DiscussionService: {
      ready,
      createDiscussion: tools.create_discussion,
      manageDiscussionComment: tools.manage_discussion_comment,
    },
    GH_LabelService: { ready, listLabels: tools.list_labels },
    GH_LocalFileService: {
      ready,
      getIssueById: (number: number | string) =>
        tools.get_local_issue_by_id({ issue_number: String(number) }),
    },
    GH_RepositoryService: { ready, getViewerPermission: tools.get_viewer_permission },
    GH_SyncService: { ready, runFullSync: tools.sync_all },
  };
}
