import { createServer } from 'node:https';
import { createRequire } from 'node:module';
import { afterAll, afterEach, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { fetchFromDevServer, trustedOrigins } from '../base/net/dev-server.ts';
import { requestEmbeddings } from '../data/models/endpoint.ts';
import { downloadModel } from '../data/models/model-files.ts';
import { postApi } from '../testing/api.ts';
import { startGitHub } from '../testing/github.ts';
import { serve, tempFolder } from '../testing/host.ts';
import { startModelServer } from '../testing/models.ts';
import { behind, listening, makeCertificate, startFront, startProxy } from '../testing/network.ts';
import { runNode } from '../testing/run-node.ts';
import { electronPackage } from './electron-download.ts';

let certificate, github, model, proxy, servers;
const downloaded: string[] = [];
beforeAll(async () => {
  certificate = await makeCertificate('github.test', 'models.test', 'files.test');
  [github, model] = await Promise.all([startGitHub(), startModelServer()]);
  const files = createServer(certificate, ({ url }, response) => response.end(String(downloaded.push(url))));
  servers = await Promise.all([
    startFront(github.url, { certificate }),
    startFront(model.url, { certificate }),
    listening(files),
  ]);
  const [a, b, c] = servers.map(({ port }) => port);
  const ports = {
    'github.test': a,
    'models.test': b,
    'files.test': c,
    'plain.test': Number(new URL(model.url).port),
  };
  proxy = await startProxy(ports, 'ada:sesame');
});
afterAll(() => Promise.all([github, model, proxy, ...servers].map((server) => server.close())));
afterEach(() => vi.unstubAllEnvs());

function useEnvironment(more = {}) {
  proxy.asked.length = 0;
  for (const [name, value] of Object.entries({
    ...behind(proxy),
    NODE_EXTRA_CA_CERTS: certificate.file,
    ...more,
  }))
    vi.stubEnv(name, value);
}
const embed = (url: string) =>
  requestEmbeddings({ url, model: 'words' }, ['tea'], new AbortController().signal);

test("GitHub is reached through the proxy, with the company's authority", async () => {
  const env = { ...(await github.newRepository()), GITHUB_API_URL: 'https://github.test' };
  const host = await serve({ env: { ...env, ...behind(proxy), SSL_CERT_FILE: certificate.file } });
  onTestFinished(() => host.close());
  expect((await postApi(host, 'github-workflow/list_issues')).body).toEqual({ count: 0, issues: [] });
});

test('so are endpoints and model downloads, while loopback is not', async () => {
  useEnvironment({ HF_ENDPOINT: 'https://files.test', HTTPS_PROXY: proxy.url.replace('http://', '') });
  for (const url of ['https://models.test/v1', 'http://plain.test/v1', model.url])
    expect(await embed(url)).toHaveLength(1);
  await downloadModel({ model: 'a/b', folder: tempFolder() });
  expect(downloaded).toContain('/a/b/resolve/main/tokenizer.json');
  expect(new Set(proxy.asked)).toEqual(new Set(['models.test', 'plain.test', 'files.test']));
});

test('a host in NO_PROXY is reached directly', async () => {
  // This address leads to this machine, and does not count as loopback.
  const url = model.url.replace('127.0.0.1', '0.0.0.0');
  useEnvironment();
  await expect(embed(url)).rejects.toThrow('403');
  useEnvironment({ NO_PROXY: 'a.test, 0.0.0.0' });
  expect(await embed(url)).toHaveLength(1);
  expect(proxy.asked).toEqual([]);
});

test("a page's sources are fetched beyond loopback only if its certificate is sound or trusted", async () => {
  useEnvironment({ NODE_EXTRA_CA_CERTS: '' });
  await expect(fetchFromDevServer('https://files.test/a.js', {})).rejects.toThrow('fetch failed');
  trustedOrigins.set('https://files.test', true);
  expect((await fetchFromDevServer('https://files.test/a.js', {})).status).toBe(200);
});

test('each way of failing names its cause, and never the password', async () => {
  const gone = await listening(createServer());
  gone.close();
  for (const [env, host, cause, remedy] of [
    [{ NODE_EXTRA_CA_CERTS: '' }, 'models.test', 'certificate is not trusted', 'NODE_EXTRA_CA_CERTS'],
    [
      { HTTPS_PROXY: proxy.url.replace('ada', 'eve') },
      'models.test',
      'asks for a sign-in (407)',
      'USER:PASSWORD',
    ],
    [{}, 'blocked.test', 'the proxy refused it (403)', 'NO_PROXY'],
    [
      { HTTPS_PROXY: `ada:sesame@127.0.0.1:${gone.port}` },
      'models.test',
      `proxy 127.0.0.1:${gone.port} does not`,
      'HTTPS_PROXY',
    ],
    [{ HTTPS_PROXY: 'http://ada:sesame@' }, 'models.test', 'not the URL of a proxy', 'HTTPS_PROXY'],
  ] as const) {
    useEnvironment(env);
    const { message, hint } = await embed(`https://${host}/v1`).catch((error) => error);
    expect([message, hint]).toEqual([expect.stringContaining(cause), expect.stringContaining(remedy)]);
    expect(message).not.toContain('sesame');
  }
});

test("Electron's installer runs on this Node, and downloads through the proxy", async () => {
  useEnvironment({
    NODE_EXTRA_CA_CERTS: '',
    SSL_CERT_FILE: certificate.file,
    ELECTRON_MIRROR: 'https://files.test/',
    electron_config_cache: tempFolder(),
    // With another platform's name, the installer never finds its work done.
    ELECTRON_INSTALL_PLATFORM: process.platform === 'win32' ? 'linux' : 'win32',
  });
  // The download blocks its process, and the proxy runs in this one.
  const script = `import { downloadElectron } from '${new URL('electron-download.ts', import.meta.url)}'; console.log(downloadElectron());`;
  const args = ['--import', 'tsx', '--input-type=module', '--eval', script];
  expect(await runNode({ home: tempFolder(), project: process.cwd() }, args)).toContain('checksum');
  expect(downloaded.at(-1)).toMatch(/electron-v.*\.zip$/);
  expect(createRequire(`${electronPackage()}/`)('@electron-internal/extract-zip').extract).toBeTypeOf(
    'function',
  );
});
