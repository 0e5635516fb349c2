import { ToolError } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { ToolServer } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { checkoutTools } from './checkout.ts';
import type { GitHub } from './client.ts';
import { commentTools } from './comments.ts';
import { discussionTools } from './discussions.ts';
import { issueTools } from './issues.ts';
import { mirrorTools } from './mirror/tools.ts';
import { pullRequestTools } from './pull-requests.ts';
import { relationshipTools } from './relationships.ts';
import { findRepository } from './repository.ts';
import { findToken } from './token.ts';
import type { Connect } from './tool-parts.ts';
import { Transport } from './transport.ts';
import { triageTools } from './triage.ts';

interface Dependencies {
  secrets: Secrets;
}

const HEALTH_TIMEOUT_MS = 5000;

export function createGitHubWorkflow({ secrets }: Dependencies): ToolServer<'github-workflow'> {
  const transport = new Transport();
  const connect: Connect = async ({ project, signal }) => {
    const repository = await findRepository(project);
    const token = await findToken(repository.apiUrl);
    secrets.remember(token.value);
    const { createClient } = await import('./client.ts');
    return createClient(repository, token, transport, signal);
  };

  return {
    name: 'github-workflow',
    tools: {
      async healthcheck(_, { project }) {
        const timestamp = new Date().toISOString();
        const signal = AbortSignal.timeout(HEALTH_TIMEOUT_MS);
        let configured = false;
        try {
          const github = await connect({ project, signal });
          configured = true;
          const { name: repository, tokenSource } = github;
          return { status: 'healthy', timestamp, repository, tokenSource, ...(await permissionOf(github)) };
        } catch (error) {
          const { message, hint } = signal.aborted
            ? {
                message: `GitHub did not answer within ${HEALTH_TIMEOUT_MS / 1000} s.`,
                hint: 'Try again later.',
              }
            : ToolError.from(error);
          return { status: 'unhealthy', timestamp, configured, problem: message, hint };
        }
      },
      get_viewer_permission: async (_, call) => permissionOf(await connect(call)),
      ...issueTools(connect),
      ...triageTools(connect),
      ...commentTools(connect),
      ...relationshipTools(connect),
      ...pullRequestTools(connect),
      ...checkoutTools(connect),
      ...discussionTools(connect),
      ...mirrorTools(connect),
    },
  };
}

async function permissionOf({
  rest,
  at,
}: GitHub): Promise<Result<'github-workflow', 'get_viewer_permission'>> {
  const { permissions } = (await rest.repos.get(at)).data;
  if (permissions?.admin) return { permission: 'ADMIN' };
  if (permissions?.maintain) return { permission: 'MAINTAIN' };
  if (permissions?.push) return { permission: 'WRITE' };
  return { permission: permissions?.triage ? 'TRIAGE' : 'READ' };
}
