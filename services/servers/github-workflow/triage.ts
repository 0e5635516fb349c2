import { ToolError } from '../../base/tool-error.ts';
import type { Call, Preview } from '../../core/pipeline/call.ts';
import type { GitHub } from './client.ts';
import { resolveLogins } from './issues.ts';
import { type Connect, labelNames, loginsOf, missingFrom, type Tools } from './tool-parts.ts';

/** Names to add to, or remove from, one of an issue's two lists. */
interface Request {
  field: 'labels' | 'assignees';
  issue_number: number;
  action: 'add' | 'remove';
  names: string[];
}

export function triageTools(connect: Connect): Tools<'manage_issue_labels' | 'manage_issue_assignees'> {
  async function plan(request: Request, call: Call) {
    const { field, action } = request;
    if (request.names.length === 0)
      throw new ToolError('INVALID_ARGUMENT', `"${field}" is empty.`, 'Name at least one.');
    const github = await connect(call);
    const names = field === 'assignees' ? await resolveLogins(github, request.names) : request.names;
    const before = await read(github, request);
    const after = action === 'add' ? [...before, ...missingFrom(before, names)] : missingFrom(names, before);
    return { github, before, after, due: differences(before, after) };
  }

  async function preview(request: Request, call: Call): Promise<Preview> {
    const { github, before, after } = await plan(request, call);
    return {
      kind: 'values',
      subject: `${github.name}#${request.issue_number}`,
      changes: [{ path: request.field, before, after }],
    };
  }

  async function run(request: Request, call: Call): Promise<{ message: string; now: string[] }> {
    const { field, action, issue_number } = request;
    const { github, before, due } = await plan(request, call);
    if (due.length === 0)
      return { message: `Nothing changed: #${issue_number} was already so.`, now: before };

    const now = await write(github, { ...request, names: due });
    // GitHub answers with success when it ignores a name.
    const ignored = missingFrom(differences(before, now), due);
    if (ignored.length > 0) {
      throw new ToolError(
        'FORBIDDEN',
        `GitHub did not ${action} ${ignored.join(', ')}. The ${field} of #${issue_number} are now: ${now.join(', ') || 'none'}.`,
        'The token needs push access, and an assignee needs access to the repository.',
      );
    }
    return {
      message: `${action === 'add' ? 'Added' : 'Removed'} ${due.join(', ')} on #${issue_number}.`,
      now,
    };
  }

  return {
    manage_issue_labels: {
      preview: ({ labels, ...args }, call) => preview({ ...args, field: 'labels', names: labels }, call),
      async run({ labels, ...args }, call) {
        const { message, now } = await run({ ...args, field: 'labels', names: labels }, call);
        return { message, labels: now };
      },
    },
    manage_issue_assignees: {
      preview: ({ assignees, ...args }, call) =>
        preview({ ...args, field: 'assignees', names: assignees }, call),
      async run({ assignees, ...args }, call) {
        const { message, now } = await run({ ...args, field: 'assignees', names: assignees }, call);
        return { message, assignees: now };
      },
    },
  };
}

function differences(one: string[], other: string[]): string[] {
  return [...missingFrom(one, other), ...missingFrom(other, one)];
}

async function read({ rest, at }: GitHub, { field, issue_number }: Request): Promise<string[]> {
  const { data } = await rest.issues.get({ ...at, issue_number });
  return field === 'labels' ? labelNames(data.labels) : loginsOf(data.assignees);
}

/** Applies the change and returns the resulting list. */
async function write(github: GitHub, request: Request): Promise<string[]> {
  const { field, action, issue_number, names } = request;
  const { issues } = github.rest;
  const issue = { ...github.at, issue_number };
  if (field === 'assignees') {
    await (action === 'add' ? issues.addAssignees : issues.removeAssignees)({ ...issue, assignees: names });
  } else if (action === 'add') {
    await issues.addLabels({ ...issue, labels: names });
  } else {
    for (const name of names) await issues.removeLabel({ ...issue, name });
  }
  return read(github, request);
}
