import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createEmulator } from 'emulate';

export const TOKEN = 'a-token-for-the-emulator';
export const DIFF =
  'diff --git a/menu.txt b/menu.txt\n--- a/menu.txt\n+++ b/menu.txt\n@@ -1 +1 @@\n-tea\n+café\n';

export type FakeGitHub = Awaited<ReturnType<typeof startGitHub>>;

/** Answers in GitHub's place, unless it gives false. */
type Fault = (response: ServerResponse, request: string) => unknown;

/**
 * The `emulate` package on loopback, behind a layer for what it lacks: checking the token, pull requests
 * among the issues, the list of all comments, diffs, GraphQL and faults.
 */
export async function startGitHub() {
  const requests: string[] = [];
  const faults: Fault[] = [];
  let repository = '';
  let repositoryCount = 0;
  let answerGraphql: ((request: any) => Promise<unknown>) | undefined;

  const layer = createServer(async (request, response) => {
    const { method = '', url: path = '', headers } = request;
    const body = await text(request);
    const line = `${method} ${path}`;
    requests.push(line);
    const send = (status: number, value: unknown, more = {}) =>
      response.writeHead(status, { 'content-type': 'application/json', ...more }).end(JSON.stringify(value));

    if (faults[0] && faults[0](response, line) !== false) return faults.shift();
    if (headers.authorization !== `token ${TOKEN}`) return send(401, { message: 'Bad credentials' });
    if (path === '/graphql') {
      answerGraphql ??= (await import('./github-graphql.ts')).createGraphql(api, allComments);
      return send(200, await answerGraphql(JSON.parse(body)));
    }
    if (/\/issues\/comments\?/.test(path)) return send(200, await allComments());
    const answer = await forward(method, path, body);
    if (answer.ok && headers.accept?.includes('diff')) {
      return response
        .writeHead(200, { 'content-type': 'application/vnd.github.diff; charset=utf-8' })
        .end(DIFF);
    }
    const value = await answer.json();
    if (answer.ok && /^GET .*\/issues\?(?!.*&page=)/.test(line)) {
      value.unshift(...(await api('GET', '/pulls')).map((pull: object) => ({ ...pull, pull_request: {} })));
    }
    const link = answer.headers.get('link');
    return send(answer.status, value, link ? { link } : {});
  });
  await once(layer.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${(layer.address() as AddressInfo).port}`;

  const emulator = await createEmulator({
    service: 'github',
    port: 0,
    seed: {
      tokens: { [TOKEN]: { login: 'owner', scopes: ['repo', 'user'] } },
      github: { users: [{ login: 'owner' }] },
    },
  });

  function forward(method: string, path: string, body?: string): Promise<Response> {
    const headers = { authorization: `token ${TOKEN}`, 'content-type': 'application/json' };
    return fetch(emulator.url.replace('localhost', '127.0.0.1') + path, {
      method,
      headers,
      body: body || undefined,
    });
  }

  /** Acts on the current repository as someone else would, unseen by `requests`. */
  async function api(method: string, path: string, body?: object): Promise<any> {
    const response = await forward(method, `/repos/${repository}${path}`, JSON.stringify(body));
    if (!response.ok) throw new Error(`${method} ${path}: ${await response.text()}`);
    return response.json();
  }

  async function allComments(): Promise<any[]> {
    const threads = [
      ...(await api('GET', '/issues?state=all&per_page=100')),
      ...(await api('GET', '/pulls')),
    ];
    return (await Promise.all(threads.map(({ number }) => api('GET', `/issues/${number}/comments`)))).flat();
  }

  /** Starts afresh, and gives the environment that points Sightline there. */
  async function newRepository() {
    const name = `shop-${++repositoryCount}`;
    await forward('POST', '/user/repos', JSON.stringify({ name, auto_init: true }));
    repository = `owner/${name}`;
    requests.length = faults.length = 0;
    return { GITHUB_API_URL: url, GITHUB_TOKEN: TOKEN, GH_TOKEN: '', GITHUB_REPOSITORY: repository };
  }

  return {
    url,
    requests,
    faults,
    api,
    newRepository,
    async openPullRequest(head: string): Promise<number> {
      const { object } = await api('GET', '/git/ref/heads/main');
      await api('POST', '/git/refs', { ref: `refs/heads/${head}`, sha: object.sha });
      return (
        await api('POST', '/pulls', { title: `From ${head}`, body: 'Please merge.', head, base: 'main' })
      ).number;
    },
    async close() {
      layer.close().closeAllConnections();
      await emulator.close();
    },
  };
}

export function failWith(status: number, message: string, headers = {}): Fault {
  return (response) =>
    response
      .writeHead(status, { 'content-type': 'application/json', ...headers })
      .end(JSON.stringify({ message }));
}
