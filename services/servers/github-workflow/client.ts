import { Octokit } from '@octokit/rest';
import { ToolError } from '../../base/tool-error.ts';
import { explainFailure, explainGraphqlFailure } from './failures.ts';
import { fullName, type Repository } from './repository.ts';
import type { Token } from './token.ts';
import type { Transport } from './transport.ts';

const API_VERSION = '2022-11-28';

/** The GitHub client for one tool call and one repository. Every failure is a ToolError. */
export interface GitHub {
  rest: Octokit['rest'];
  paginate: Octokit['paginate'];
  graphql: <Data>(document: string, variables: Record<string, unknown>) => Promise<Data>;
  /** The parameters that name the repository. */
  at: { owner: string; repo: string };
  name: string;
  tokenSource: string;
}

export function createClient(
  repository: Repository,
  token: Token,
  transport: Transport,
  signal: AbortSignal,
): GitHub {
  const { apiUrl, ...at } = repository;
  const name = fullName(at);
  // Octokit would print each failure to the console; the journal has them.
  const ignore = (): void => undefined;
  const octokit = new Octokit({
    auth: token.value,
    baseUrl: apiUrl,
    userAgent: 'sightline',
    log: { debug: ignore, info: ignore, warn: ignore, error: ignore },
    request: { fetch: transport.fetchFor(apiUrl, signal) },
  });
  octokit.hook.before('request', ({ headers }) => void (headers['x-github-api-version'] = API_VERSION));
  octokit.hook.after('request', ({ data, headers }, { mediaType }) => {
    if (typeof data === 'object' || mediaType.format === 'diff') return;
    throw new ToolError(
      'UNAVAILABLE',
      `What answers at ${apiUrl} is not GitHub's API: it sent ${headers['content-type'] ?? 'no JSON'}.`,
      'Check GITHUB_API_URL; for GitHub Enterprise Server it ends in /api/v3.',
    );
  });
  octokit.hook.error('request', (error) => {
    signal.throwIfAborted();
    throw explainFailure(error, { repository: name, tokenSource: token.source });
  });

  return {
    rest: octokit.rest,
    paginate: octokit.paginate,
    graphql: <Data>(document: string, variables: Record<string, unknown>) =>
      octokit.graphql<Data>(document, variables).catch((error: unknown) => {
        throw explainGraphqlFailure(error);
      }),
    at,
    name,
    tokenSource: token.source,
  };
}
