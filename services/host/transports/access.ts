import type { IncomingMessage } from 'node:http';
import { isAbsolute } from 'node:path';
import { unescape } from 'node:querystring';
import { AGENT_HEADER, PROJECT_HEADER } from '../../base/net/headers.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { TransportDependencies } from './dependencies.ts';
import { hostNames, localName } from './exposure.ts';

/** What a request has proved, and says, about its sender. */
export interface Access {
  /** The client whose own token it carries. Absent for the host's token. */
  client?: string;
  agentName?: string;
  project: string;
}

/** Throws unless the request is the user's own: not a web page's, and not another user's. */
export function checkAccess(
  { agents, credentials, settings, exposure }: TransportDependencies,
  request: IncomingMessage,
): Access {
  const { host = '', origin, authorization = '' } = request.headers;
  // A site that points its own name at 127.0.0.1 still sends that name.
  if (!hostNames(exposure).includes(host.replace(/:\d+$/, '').toLowerCase())) {
    throw new ToolError(
      'FORBIDDEN',
      `Sightline does not answer to the host "${host}".`,
      `Use ${localName(exposure)}${exposure ? ', or add the name to --allowed-hosts' : ''}.`,
    );
  }
  // A page on another port of this machine is as foreign as any other.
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

  const project = headerText(request, PROJECT_HEADER) ?? settings.current.project;
  if (!isAbsolute(project)) {
    throw new ToolError(
      'INVALID_ARGUMENT',
      `The project "${project}" is a relative path.`,
      'Give all of it.',
    );
  }
  const agentName = bearer.client ?? headerText(request, AGENT_HEADER);
  if (agentName !== undefined) agents.requireAccess(agentName);
  return { ...bearer, agentName, project };
}

function headerText({ headers }: IncomingMessage, name: string): string | undefined {
  const value = headers[name];
  return typeof value === 'string' && value ? unescape(value) : undefined;
}
