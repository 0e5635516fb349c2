import { timingSafeEqual } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import type { IncomingMessage } from 'node:http';
import { join } from 'node:path';
import { text as readBody } from 'node:stream/consumers';
import type { Plugin } from 'vite';
import { messageOf } from '../../base/errors.ts';
import { openHome } from '../../base/home.ts';
import { readHostFile } from '../../base/host-file.ts';
import { MAX_MESSAGE_BYTES } from '../../base/json/json.ts';
import { PACKAGE_ROOT } from '../../base/package.ts';
import { FrontServers } from './front-servers.ts';
import { Overlays } from './overlays.ts';
import { PATCH_PATH, type PatchRequest, sign, SIGNATURE_HEADER, UNKNOWN_HOST } from './patch-protocol.ts';

const CLIENT_PATH = '@sightline/client.js';

/** Ends the id of a module that is made from a whole file: a linked or inlined style sheet, or a block's `src`. */
const WHOLE_FILE_QUERY = /\?(?:direct$|inline$|vue&[^?]{0,200}&src=[^?]*$)/;

const VUE_BLOCK_QUERY = /\?vue&type=/;

export interface SightlineOptions {
  /** Lets `patch_code` replace code in this server's pages, each time with the person's approval. */
  hotPatching?: boolean;
  /** The app's name in Sightline. By default, the page's title. */
  appName?: string;
  /** By default, the bridge of the running host, or `ws://127.0.0.1:8081` while none runs. */
  bridgeUrl?: string;
  /** The host's data folder. By default `SIGHTLINE_HOME`, or the platform's app-data folder. */
  home?: string;
}

/** Connects the dev server's pages to Sightline. It takes no part in a build. */
export function sightline(options: SightlineOptions = {}): Plugin {
  const { hotPatching = false, appName, bridgeUrl } = options;
  let base = '/';
  let overlays: Overlays | undefined;

  return {
    name: 'sightline',
    apply: 'serve',
    enforce: 'pre',
    configureServer(server) {
      const home = openHome(options.home);
      base = server.config.base;
      overlays = hotPatching ? new Overlays(server, home) : undefined;
      const fronts = new FrontServers(server.config.server);
      const patchPaths = [PATCH_PATH, base + PATCH_PATH.slice(1)];

      const answer = async (request: IncomingMessage): Promise<Reply | undefined> => {
        if (patchPaths.includes(request.url ?? '') && overlays)
          return answerHost(request, overlays, home, fronts);
        if (request.url !== base + CLIENT_PATH) return undefined;
        fronts.note(request);
        const settings = { url: bridgeUrl ?? readHostFile(home)?.bridgeUrl, appName, hotPatching };
        const client = await readFile(join(PACKAGE_ROOT, 'dist', 'client', 'classic.js'), 'utf8');
        const body = `globalThis.__SIGHTLINE__ = ${JSON.stringify(settings)};\n${client}`;
        return { status: 200, type: 'text/javascript', body };
      };
      server.middlewares.use((request, response, next) => {
        answer(request).then((reply) => {
          if (!reply) {
            next();
            return;
          }
          const headers = { 'content-type': `${reply.type}; charset=utf-8`, 'cache-control': 'no-store' };
          response.writeHead(reply.status, headers).end(reply.body);
        }, next);
      });
    },
    // A classic script runs before any module, so the client is there when the framework looks for it.
    transformIndexHtml: () => [
      { tag: 'script', attrs: { src: base + CLIENT_PATH }, injectTo: 'head-prepend' },
    ],
    // A patch is approved to run in a page, so server-side rendering gets the file from disk.
    async load(id, loading) {
      if (loading.ssr || !overlays) return undefined;
      if (VUE_BLOCK_QUERY.test(id)) await overlays.prepareBlocks(id.replace(/\?.*/, ''));
      return overlays.serve(id.replace(WHOLE_FILE_QUERY, ''));
    },
    handleHotUpdate(update) {
      // The Vue plugin reads the file itself to see what has changed.
      const text = overlays?.textOf(update.file);
      if (text !== undefined) update.read = () => overlays?.serve(update.file) ?? text;
    },
    closeBundle: () => overlays?.close(),
  };
}

export default sightline;

interface Reply {
  status: number;
  type: string;
  body: string;
}

async function answerHost(
  request: IncomingMessage,
  overlays: Overlays,
  home: string,
  fronts: FrontServers,
): Promise<Reply> {
  const reply = (status: number, value: object): Reply => ({
    status,
    type: 'application/json',
    body: JSON.stringify(value),
  });
  const refusal = reply(UNKNOWN_HOST, {
    error: 'The request is not from the Sightline host that this server knows.',
  });
  const { headers } = request;
  const host = readHostFile(home);
  if (!host || !(Number(headers['content-length']) <= MAX_MESSAGE_BYTES)) return refusal;

  const body = await readBody(request);
  const [given, expected] = [
    Buffer.from(String(headers[SIGNATURE_HEADER])),
    Buffer.from(sign(body, host.token)),
  ];
  if (given.length !== expected.length || !timingSafeEqual(given, expected)) return refusal;

  const { module, write, port, host: addressed = '' } = JSON.parse(body) as PatchRequest;
  // A browser adds `Origin` to a POST, so a page cannot pass a request on as a proxy does.
  const isProxied = fronts.has(addressed) && headers.origin === undefined;
  if (port !== request.socket.localPort && !isProxied) return refusal;
  try {
    return reply(200, module === undefined ? {} : await overlays.answer(module, write, host.pid));
  } catch (error) {
    return reply(409, { error: messageOf(error) });
  }
}
