import { createServer } from 'node:http';
import { isFolder, whyNoProject } from '../../base/files/folders.ts';
import { listen, stopListening } from '../../base/net/listen.ts';
import { ToolError } from '../../base/tool-error.ts';
import { DEFAULT_PORT } from '../../core/settings/config-schema.ts';
import type { Settings } from '../../core/settings/settings.ts';
import type { HostStatus } from '../../remote/host-status.ts';
import { environmentFile } from '../environment.ts';
import { type Check, type Finding, note, ok } from './finding.ts';

/** Tries what the next host will need at its start. */
export function startChecks({
  current: { port, bridgePort, project },
  namesProject,
  path,
}: Settings): Record<string, Check> {
  const projectCheck: Check = () => {
    if (!isFolder(project))
      throw new ToolError('NOT_FOUND', `${project} is not a folder.`, `Correct "project" in ${path}.`);
    const problem = whyNoProject(project);
    return problem ? note(problem, `Correct "project" in ${path}.`) : ok(`${project} is a folder.`);
  };
  return {
    'MCP port': () => tryPort({ port, flag: '--port', key: 'port' }, port === DEFAULT_PORT),
    'Bridge port': () => tryPort({ port: bridgePort, flag: '--bridge-port', key: 'bridgePort' }, true),
    ...(namesProject && { Project: projectCheck }),
  };
}

async function tryPort(setting: Parameters<typeof listen>[1], canMove: boolean): Promise<Finding> {
  const server = createServer();
  try {
    await listen(server, setting);
    await stopListening(server);
    return ok(setting.port === 0 ? 'A free port will be picked.' : `Port ${setting.port} is free.`);
  } catch (error) {
    if (!canMove || !(error instanceof ToolError)) throw error;
    return note(`${error.message} Sightline will take another.`, error.hint);
  }
}

/** Compares this terminal's variables with the host's, by name only. */
export function checkEnvironment(home: string, { variables }: HostStatus): Finding {
  if (!variables) return note('This host is too old to say which variables it has.');
  const missing = Object.keys(variables).filter((name) => process.env[name] && !variables[name]);
  if (missing.length === 0) return ok("The host has this terminal's tokens, keys and proxy settings.");
  return note(
    `This terminal has ${missing.join(', ')}, and the host has not.`,
    `Put NAME=value in ${environmentFile(home)}, and run "sightline stop".`,
  );
}
