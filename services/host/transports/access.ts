import type { IncomingMessage } from 'node:http';
import { isAbsolute } from 'node:path';
import { unescape } from 'node:querystring';
import { whyNoProject } from '../../base/files/folders.ts';
import {
  AGENT_HEADER,
  GUESSED_PROJECT_HEADER,
  PROBE_HEADER,
  PROJECT_HEADER,
} from '../../base/net/headers.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { TransportDependencies } from './dependencies.ts';
import { hostNames, localName } from './exposure.ts';

/** Who sent a request, as far as its token proves and its headers claim. */
export interface Access {
  /** The client whose token the request carries. Absent if it carries the host's token. */
  client?: string;
  agentName?: string;
  project: string;
  /** Whether nobody has named the project for this client, so that its roots come first. */
  isProjectGuessed: boolean;
  isProbe: boolean;
}

/** Throws if the request comes from a web page, or lacks one of this user's tokens. */
export function checkAccess(
  { agents, credentials, settings, exposure }: TransportDependencies,
  request: IncomingMessage,
): Access {
  const { host = '', origin, authorization = '' } = request.headers;
  // This stops DNS rebinding: a site that points its own name at 127.0.0.1 still sends that name as
  // the Host header.
  if (!hostNames(exposure).includes(host.replace(/:\d+$/, '').toLowerCase())) {
    throw new ToolError(
      'FORBIDDEN',
      `Sightline does not answer to the host "${host}".`,
      `Use ${localName(exposure)}${exposure ? ', or add the name to --allowed-hosts' : ''}.`,
    );
  }
  // A page on another port of this machine is another origin, and is refused like any other.
  if (origin !== undefined && origin !== `http://${host}`) {
    throw new ToolError('FORBIDDEN', 'Web pages may not call Sightline.', 'Send no Origin header.');
  }
  const bearer = credentials.identify(/^Bearer +(\S+)$/i.exec(authorization)?.[1] ?? '');
  if (!bearer) {
    throw new ToolError(
      'UNAUTHORIZED',
      authorization ? 'The token is wrong, or has been revoked.' : 'The request has no token.',
      'Send "Authorization: Bearer" with the token from host.json in the Sightline home folder.',
    );
  }

  const given = headerText(request, PROJECT_HEADER);
  const isProjectGuessed = given === undefined || GUESSED_PROJECT_HEADER in request.headers;
  // A client that starts its shim in the home folder gets the project from the settings, if they name one.
  const isUseless = given !== undefined && isProjectGuessed && settings.namesProject && whyNoProject(given);
  const project = given === undefined || isUseless ? settings.current.project : given;
  if (!isAbsolute(project)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The project "${project}" is a relative path.`,
      'Give all of it.',
    );
  }
  const agentName = bearer.client ?? headerText(request, AGENT_HEADER);
  if (agentName !== undefined) agents.requireAccess(agentName);
  return { ...bearer, agentName, project, isProjectGuessed, isProbe: PROBE_HEADER in request.headers };
}

function headerText({ headers }: IncomingMessage, name: string): string | undefined {
  const value = headers[name];
  return typeof value === 'string' && value ? unescape(value) : undefined;
}
