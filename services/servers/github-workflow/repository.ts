import { NAME_THE_PROJECT, whyNoProject } from '../../base/files/folders.ts';
import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { GITHUB_HOSTS, parsePath, remotesOf } from './remotes.ts';

export interface Repository {
  apiUrl: string;
  owner: string;
  repo: string;
}

export function fullName({ owner, repo }: { owner: string; repo: string }): string {
  return `${owner}/${repo}`;
}

export async function findRepository(project: string): Promise<Repository> {
  const { GITHUB_REPOSITORY: named, GITHUB_API_URL: customUrl } = process.env;
  const apiUrl = customUrl ? parseApiUrl(customUrl) : 'https://api.github.com';
  if (named) {
    const repository = parsePath(named.trim());
    if (repository) return { apiUrl, ...repository };
    throw new ToolError(
      'INVALID_ARGUMENT',
      'GITHUB_REPOSITORY does not name a repository.',
      'Write it as owner/name.',
    );
  }

  // The API URL never comes from a git remote, so a remote cannot redirect the token.
  const remotes = await remotesOf(project);
  const remote = remotes.find(({ host }) => customUrl || GITHUB_HOSTS.includes(host));
  if (remote) return { apiUrl, owner: remote.owner, repo: remote.repo };
  throw new ToolError(
    'NOT_FOUND',
    remotes[0]
      ? `The project's remote is on ${remotes[0].host}, not on github.com.`
      : `No repository is known: ${project} has no GitHub remote.`,
    whyNoProject(project)
      ? NAME_THE_PROJECT
      : 'Add a remote, or start Sightline with GITHUB_REPOSITORY=owner/name. GitHub Enterprise needs GITHUB_API_URL.',
  );
}

function parseApiUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url.origin + withoutTrailingSlashes(url.pathname);
  throw new ToolError('INVALID_ARGUMENT', 'GITHUB_API_URL is not a URL.', 'Write it as https://HOST/api/v3.');
}
