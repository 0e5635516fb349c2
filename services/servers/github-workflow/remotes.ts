import { withoutTrailingSlashes } from '../../base/text/text.ts';
import { askGit, runProgram } from './git.ts';

export const GITHUB_HOSTS = ['github.com', 'www.github.com', 'ssh.github.com'];

const SSH_TIMEOUT_MS = 5000;

export interface Remote {
  name: string;
  host: string;
  owner: string;
  repo: string;
}

type Place = Omit<Remote, 'name'>;

/** Lists the project's remotes, with `origin` first. */
export async function remotesOf(project: string): Promise<Remote[]> {
  const config = (await askGit(project, ['config', '--get-regexp', String.raw`^remote\..*\.url$`])) ?? '';
  const remotes = await Promise.all(
    [...config.matchAll(/^remote\.(\S+)\.url (.+)$/gm)].map(async ([, name = '', url = '']) => {
      const place = await placeOf(project, url);
      return place ? { name, ...place } : [];
    }),
  );
  return remotes.flat().sort((a, b) => Number(b.name === 'origin') - Number(a.name === 'origin'));
}

/** `insteadOf` can turn a short name into GitHub's address, or GitHub's address into a mirror's. */
async function placeOf(project: string, url: string): Promise<Place | undefined> {
  const written = parseRemote(url);
  if (written && GITHUB_HOSTS.includes(written.host)) return written;
  const rewritten = (await askGit(project, ['ls-remote', '--get-url', '--', url])) ?? url;
  const place = parseRemote(rewritten);
  if (!place) return written;
  const isSsh = !rewritten.includes('://') || /^(git\+)?ssh:/.test(rewritten);
  return isSsh && !GITHUB_HOSTS.includes(place.host)
    ? { ...place, host: await hostBehind(rewritten, place.host) }
    : place;
}

/** Asks ssh which host an alias stands for. With `-G` it only prints its configuration. */
async function hostBehind(url: string, host: string): Promise<string> {
  // ssh matches an alias in the case that it was written in.
  const alias = urlOf(url)?.hostname ?? host;
  const { stdout } = await runProgram('ssh', ['-G', '--', alias], { timeout: SSH_TIMEOUT_MS }).catch(() => ({
    stdout: '',
  }));
  return /^hostname (\S+)/m.exec(stdout)?.[1]?.toLowerCase() ?? host;
}

export function parseRemote(url: string): Place | undefined {
  const parsed = urlOf(url);
  const repository =
    parsed?.hostname && parsePath(withoutTrailingSlashes(parsed.pathname).replace(/^\/|\.git$/g, ''));
  return repository ? { host: parsed.hostname.toLowerCase(), ...repository } : undefined;
}

/** `git@host:path` is short for `ssh://git@host/path`. */
function urlOf(remote: string): URL | null {
  return URL.parse(remote.includes('://') ? remote : remote.replace(/^([^/]+?):\/?/, 'ssh://$1/'));
}

export function parsePath(path: string): { owner: string; repo: string } | undefined {
  const [, owner, repo] = /^([\w-]+)\/(?!\.\.?$)([\w.-]+)$/.exec(path) ?? [];
  return owner && repo ? { owner, repo } : undefined;
}
