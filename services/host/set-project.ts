import { isAbsolute, resolve } from 'node:path';
import { expandHome, whyNoProject } from '../base/files/folders.ts';
import { realPathOf } from '../base/files/real-path.ts';
import { ToolError } from '../base/tool-error.ts';
import type { Handlers } from '../core/pipeline/call.ts';

/** The project bounds what an agent may read and upload, so the person is asked before it moves. */
export const setProject: Handlers<'host'>['set_project'] = {
  preview: ({ path }, { project }) => ({
    kind: 'values',
    subject: 'Work on another folder',
    changes: [{ path: 'project', before: project, after: projectAt(path) }],
  }),
  run({ path }, { agent, project: before }) {
    const project = projectAt(path);
    agent.moveProject(before, project);
    return { project };
  },
};

function projectAt(path: string): string {
  const folder = expandHome(path);
  const problem = isAbsolute(folder) ? whyNoProject(folder) : `"${path}" is a relative path.`;
  if (problem)
    throw new ToolError('INVALID_ARGUMENT', problem, "Give the whole path of the project's folder.");
  return realPathOf(resolve(folder));
}
