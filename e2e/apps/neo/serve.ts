import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, extname, join, sep } from 'node:path';
import { writeFileSync } from 'atomically';
import { PACKAGE_ROOT } from '../../../services/base/package.ts';
import { stopListening } from '../../../services/base/net/listen.ts';

const APP = join(PACKAGE_ROOT, 'e2e/apps/neo/fixture');
const THEME_FOLDERS = ['src', 'theme-light'];
const TYPES: Record<string, string> = {
  '.mjs': 'text/javascript',
  '.json': 'application/json',
  '.html': 'text/html',
  '.css': 'text/css',
};

interface NeoAppOptions {
  /** Merged over neo-config.json, as in `{neuralLinkUrl, enableHotPatching: false}`. */
  config?: object;
  /** The npm package to run on: 13.1, or an old client. */
  neo?: 'neo.mjs' | 'neo.mjs-11';
}

interface ThemeMap {
  [name: string]: ThemeMap | string[];
}

/** Serves an unbundled Neo.mjs app: at `url` on dedicated workers, and at `sharedUrl` on SharedWorkers. */
export async function serveNeoApp({ config = {}, neo = 'neo.mjs' }: NeoAppOptions = {}) {
  const root = join(PACKAGE_ROOT, 'node_modules', neo);

  async function read(path: string): Promise<string | Buffer> {
    if (path === '/resources/theme-map.json') return JSON.stringify(themeMap(root));
    const [, sheet] = /^\/dist\/development\/css\/(.+)\.css$/.exec(path) ?? [];
    if (sheet) return styleSheet(root, sheet);
    const [, shared, file] = /^\/apps\/fixture(-shared)?\/(.+)$/.exec(path) ?? [];
    if (!file) return readFileSync(join(root, path));
    const text = readFileSync(join(APP, file), 'utf8');
    if (file !== 'neo-config.json') return text;
    return JSON.stringify({ ...(JSON.parse(text) as object), useSharedWorkers: Boolean(shared), ...config });
  }

  const server = createServer((request, response) => {
    const path = new URL(request.url ?? '/', 'http://127.0.0.1').pathname.replace(/\/$/, '/index.html');
    read(path).then(
      (body) => response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'text/plain' }).end(body),
      () => response.writeHead(path === '/favicon.ico' ? 204 : 404).end(),
    );
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    origin,
    url: `${origin}/apps/fixture/`,
    sharedUrl: `${origin}/apps/fixture-shared/`,
    close: () => stopListening(server),
  };
}

/** Tells the App Worker which folders hold a style sheet for which class. */
function themeMap(root: string): ThemeMap {
  const map: ThemeMap = {};
  for (const folder of THEME_FOLDERS) {
    const files = readdirSync(join(root, 'resources/scss', folder), { recursive: true, encoding: 'utf8' });
    for (const file of files) {
      const parts = file.split(sep);
      const [, name] = /^([^_].*)\.scss$/.exec(parts.pop() ?? '') ?? [];
      if (!name || parts[0] === 'apps') continue;
      const node = ['Neo', ...parts].reduce((parent, key) => (parent[key] ??= {}) as ThemeMap, map);
      ((node[name] ??= []) as string[]).push(folder);
    }
  }
  return map;
}

/** The package ships no CSS, and compiling it takes seconds, so each sheet is kept. */
async function styleSheet(root: string, name: string): Promise<Buffer> {
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as { version: string };
  const cached = join(PACKAGE_ROOT, '.cache/neo-css', version, `${name}.css`);
  if (!existsSync(cached)) {
    const { compile, Logger } = await import('sass');
    const { css } = compile(join(root, 'resources/scss', `${name}.scss`), { logger: Logger.silent });
    mkdirSync(dirname(cached), { recursive: true });
    writeFileSync(cached, css);
  }
  return readFileSync(cached);
}
