import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { askGit } from './git.ts';

const GITHUB_HOSTS = ['github.com', 'www.github.com', 'ssh.github.com'];

export interface Repository {
  apiUrl: string;
  owner: string;
  repo: string;
}

export interface Remote {
  name: string;
  host: string;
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
    'Add a remote, or start Sightline with GITHUB_REPOSITORY=owner/name. GitHub Enterprise needs GITHUB_API_URL.',
  );
}

/** Lists the project's remotes, with `origin` first. */
export async function remotesOf(project: string): Promise<Remote[]> {
  const config = (await askGit(project, ['config', '--get-regexp', String.raw`^remote\..*\.url$`])) ?? '';
  return [...config.matchAll(/^remote\.(\S+)\.url (.+)$/gm)]
    .flatMap(([, name = '', url = '']) => {
      const place = parseRemote(url);
      return place ? { name, ...place } : [];
    })
    .sort((a, b) => Number(b.name === 'origin') - Number(a.name === 'origin'));
}

export function parseRemote(url: string): Omit<Remote, 'name'> | undefined {
  // `git@host:path` is short for `ssh://git@host/path`.
  const parsed = URL.parse(url.includes('://') ? url : url.replace(/^([^/]+?):\/?/, 'ssh://$1/'));
  const repository =
    parsed?.hostname && parsePath(withoutTrailingSlashes(parsed.pathname).replace(/^\/|\.git$/g, ''));
  return repository ? { host: parsed.hostname.toLowerCase(), ...repository } : undefined;
}

function parsePath(path: string): { owner: string; repo: string } | undefined {
  const [, owner, repo] = /^([\w-]+)\/(?!\.\.?$)([\w.-]+)$/.exec(path) ?? [];
  return owner && repo ? { owner, repo } : undefined;
}

function parseApiUrl(text: string): string {
  const url = URL.parse(text);
  if (url && /^https?:$/.test(url.protocol)) return url.origin + withoutTrailingSlashes(url.pathname);
  throw new ToolError('INVALID_ARGUMENT', 'GITHUB_API_URL is not a URL.', 'Write it as https://HOST/api/v3.');
}
