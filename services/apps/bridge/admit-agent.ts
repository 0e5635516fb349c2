import { ToolError } from '../../base/tool-error.ts';
import type { Credentials } from '../../core/agents/credentials.ts';
import type { Settings } from '../../core/settings/settings.ts';

/** The name of an agent that dials the bridge. Throws unless it may come in. */
export function admitAgent(
  query: URLSearchParams,
  origin: string | undefined,
  credentials: Credentials,
  settings: Settings,
): string {
  // Every browser sends an Origin, and no token or setting makes up for being a web page.
  if (origin !== undefined) {
    throw new ToolError(
      'FORBIDDEN',
      'Web pages may not connect as agents.',
      'Connect from a process, with no Origin header.',
    );
  }
  const bearer = credentials.identify(query.get('token') ?? '');
  if (!bearer && !settings.current.allowNeoAgents) {
    throw new ToolError(
      'UNAUTHORIZED',
      query.has('token')
        ? 'The token is wrong, or has been revoked.'
        : 'An agent on the bridge needs a token.',
      `Set NEO_FLEET_BRIDGE_TOKEN to the token in host.json, or "allowNeoAgents": true in ${settings.path}.`,
    );
  }
  const id = query.get('id') ?? 'agent';
  // Without a token, an agent must not take on another's name, and with it that one's grants.
  const name = bearer ? (bearer.client ?? id) : `neo:${id}`;
  if (!credentials.isRevoked(name)) return name;
  throw new ToolError(
    'UNAUTHORIZED',
    `The person has revoked the access of ${name}.`,
    'Ask them for a new token.',
  );
}
