import { on, once } from 'node:events';
import { test } from '@playwright/test';
import { WebSocket } from 'ws';
import { findTool, resolveToolSet } from '../../services/core/catalog/tool-sets.ts';
import { startAttendedHost } from '../../services/testing/attended-host.ts';
import { tempFolder } from '../../services/testing/host.ts';
import { connectHttp } from '../../services/testing/mcp-client.ts';
import { RESOLVER_RULES, serveSite } from '../apps/browser/serve.ts';

export type Owners = Awaited<ReturnType<typeof gather>>;

/** A host with a headless Chromium, a site, two agents, and the person, who does what the window does. */
async function gather(config: object) {
  const project = tempFolder();
  const browser = { args: [RESOLVER_RULES, '--no-proxy-server'] };
  const host = await startAttendedHost({ project, browser, ...config });
  const site = await serveSite();
  const [ada, bob] = await Promise.all(['ada', 'bob'].map((name) => connectHttp(host, { name, project })));
  const { pages } = host.servers.browser;
  const pageOf = ({ pageId }) => pages.find(pageId);
  const person = {
    async call(name: string, args: object = {}): Promise<any> {
      const tool = findTool(resolveToolSet('all'), name);
      const caller = { agent: host.agents.person, project };
      return (await host.pipeline.call({ tool, args, caller, audience: 'program' })).value;
    },
    handTo: (tab, name: string) => pages.handTo(pageOf(tab), host.agents.find(name)),
    takeBack: (tab) => pages.handTo(pageOf(tab), host.agents.person),
    takeOver: (tab, isTakenOver = true) => pages.setTakenOver(pageOf(tab), isTakenOver),
    evaluate: async ({ pageId }, expression: string) =>
      (await person.call('evaluate', { pageId, expression })).result,
  };
  return {
    ...{ host, site, project, pages, ada, bob, person },
    account: (mark: string) => ({ url: site.url(`/account?mark=${mark}`) }),

    /** One of Neo.mjs's own MCP servers, with every frame that it has been sent. */
    async dialBridge(id: string) {
      const query = new URLSearchParams({ role: 'agent', id, token: host.address.token });
      const socket = new WebSocket(`${host.address.bridgeUrl}?${query}`);
      const frames: any[] = [];
      socket.on('message', (data) => frames.push(JSON.parse(String(data))));
      await once(socket, 'open');
      let count = 0;
      async function send(target: string, method: string, params: object = {}) {
        const id = ++count;
        socket.send(JSON.stringify({ target, message: { id, method, params } }));
        for await (const [data] of on(socket, 'message')) {
          const { message } = JSON.parse(String(data));
          if (message?.id === id) return message;
        }
      }
      return { frames, send, close: () => socket.close() };
    },

    /** An event stream, with all the text that it has carried. */
    async follow(name: string, agent: string) {
      const ended = new AbortController();
      const headers = { authorization: `Bearer ${host.address.token}`, 'x-sightline-agent': agent };
      const url = new URL(`/streams/${name}`, host.address.mcpUrl);
      const { body } = await fetch(url, { headers, signal: ended.signal });
      const stream = { text: '', close: () => ended.abort() };
      const keep = new WritableStream({ write: (chunk) => void (stream.text += chunk) });
      body
        .pipeThrough(new TextDecoderStream())
        .pipeTo(keep)
        .catch(() => undefined);
      return stream;
    },
  };
}

/** One host for the tests of a file. Each test starts with no page and no rule. */
export function shareOwners(config: object = {}): Owners {
  const owners = {} as Owners;
  test.beforeAll(async () => void Object.assign(owners, await gather(config)));
  test.afterEach(async () => {
    owners.host.settings.save(['policy', 'rules'], []);
    await Promise.all(owners.pages.list().map((page) => owners.pages.close(page)));
  });
  test.afterAll(async () => {
    await Promise.all([owners.ada.close(), owners.bob.close()]);
    await Promise.all([owners.host.close(), owners.site.close()]);
  });
  return owners;
}
