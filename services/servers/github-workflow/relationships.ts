import { ToolError } from '../../base/tool-error.ts';
import type { Args } from '../../core/catalog/operations.ts';
import type { GitHub } from './client.ts';
import { DOCUMENTS } from './graphql.ts';
import type { Connect, Tools } from './tool-parts.ts';

type Request = Args<'github-workflow', 'update_issue_relationship'>;

interface Linked {
  id: string;
  number: number;
}

interface Relationships {
  id: string;
  parent: Linked | null;
  blockedBy: { nodes: Linked[] };
}

interface Plan {
  child: string;
  /** The issue's parent or its blockers, before the change. */
  before: Linked[];
  after: Linked[];
}

export function relationshipTools(connect: Connect): Tools<'update_issue_relationship'> {
  return {
    update_issue_relationship: {
      async preview(request, call) {
        const github = await connect(call);
        const { before, after } = await plan(github, request);
        const changes = [{ path: nameOf(request), before: list(before), after: list(after) }];
        return { kind: 'values', subject: `${github.name}#${request.child_issue}`, changes };
      },
      async run(request, call) {
        const github = await connect(call);
        const { child, before, after } = await plan(github, request);
        const isParent = request.relationship_type === 'parent_child';
        const added = after.find((linked) => !before.includes(linked));
        const removed = added ? [] : before.filter((linked) => !after.includes(linked));

        if (added && isParent) {
          await github.graphql(DOCUMENTS.addSubIssue, {
            child,
            parent: added.id,
            replace: request.replace_parent,
          });
        } else if (added) await github.graphql(DOCUMENTS.addBlockedBy, { child, parent: added.id });
        for (const { id } of removed) {
          await github.graphql(isParent ? DOCUMENTS.removeSubIssue : DOCUMENTS.removeBlockedBy, {
            child,
            parent: id,
          });
        }
        const verdict = added || removed.length > 0 ? 'Changed' : 'Nothing changed';
        return {
          message: `${verdict}. #${request.child_issue}, ${nameOf(request)}: ${list(after)}.`,
          childIssue: request.child_issue,
          parentIssue: request.parent_issue,
          oldParent: isParent ? before[0]?.number : undefined,
        };
      },
    },
  };
}

async function plan(github: GitHub, request: Request): Promise<Plan> {
  const { child_issue, parent_issue, relationship_type, replace_parent } = request;
  if (child_issue === parent_issue) {
    throw new ToolError('INVALID_ARGUMENT', 'An issue cannot be related to itself.', 'Name two issues.');
  }
  const { id: child, parent, blockedBy } = await read(github, child_issue);
  const before = relationship_type === 'blocked_by' ? blockedBy.nodes : parent ? [parent] : [];
  if (parent_issue === undefined) return { child, before, after: [] };

  const other = { id: (await read(github, parent_issue)).id, number: parent_issue };
  if (before.some(({ id }) => id === other.id)) return { child, before, after: before };
  if (relationship_type === 'blocked_by') return { child, before, after: [...before, other] };
  if (parent && !replace_parent) {
    throw new ToolError(
      'CONFLICT',
      `#${child_issue} already has the parent #${parent.number}.`,
      'Pass replace_parent: true.',
    );
  }
  return { child, before, after: [other] };
}

async function read({ graphql, at }: GitHub, number: number): Promise<Relationships> {
  const data = await graphql<{ repository: { issue: Relationships } }>(DOCUMENTS.relationships, {
    ...at,
    number,
  });
  return data.repository.issue;
}

function nameOf({ relationship_type }: Request): string {
  return relationship_type === 'blocked_by' ? 'blocked by' : 'parent';
}

function list(issues: Linked[]): string {
  return issues.map(({ number }) => `#${number}`).join(', ') || 'none';
}
