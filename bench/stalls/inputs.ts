import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { TestAgent } from '../../services/testing/mcp-client.ts';

const MB = 1024 * 1024;

/** What an input can use. */
export interface Stage {
  /** On the stdio shim. */
  agent: TestAgent;
  overHttp: TestAgent;
  project: string;
  api(tool: string, args: object): Promise<unknown>;
  /** Has the page fetch this body, and gives the id of the request. */
  fetched(body: string): Promise<string>;
  /** Has the app on the bridge answer its next read with this value, and gives the arguments of that read. */
  appHolding(value: unknown): object;
  /** Has the app on the bridge log these lines, and waits until the host has taken them. */
  appLogs(lines: string[]): Promise<void>;
  appSessionId: string;
}

const many = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

/** About this many megabytes of JSON. */
const rows = (megabytes: number) =>
  many(megabytes * 9600, (id) => ({
    id,
    name: `Customer ${id}`,
    email: `user${id}@example.test`,
    tags: ['new', 'é'],
    total: id * 1.5,
  }));

const filled = (piece: string, length: number): string => piece.repeat(Math.floor(length / piece.length));

/** Texts that are the worst case of a pattern that masks or splits text. */
const AWKWARD_PIECES = [
  ' ',
  '\n ',
  'a',
  '"\\',
  'token',
  'password: ',
  'token: {',
  'token:\n ',
  "secret='",
  '?token=a1&',
  '://a:',
  'eyJaaaaa.',
  '-----BEGIN PRIVATE KEY-----',
  '[masked:',
];

const readResponse =
  (body: () => string) =>
  async (stage: Stage): Promise<unknown> =>
    stage.agent.call('get_network_request', { requestId: await stage.fetched(body()) });
const evaluate = (expression: string) => (stage: Stage) => stage.agent.call('evaluate', { expression });
const readApp = (value: () => unknown) => (stage: Stage) =>
  stage.api('neural-link/get_instance_properties', stage.appHolding(value()));
const argument = ({ appSessionId }: Stage, value: unknown) => ({
  sessionId: appSessionId,
  id: 'store',
  method: 'load',
  args: [value],
});

export const INPUTS: Record<string, (stage: Stage) => Promise<unknown>> = {
  'no input': () => Promise.resolve(),
  'a console line of 40,000 spaces': evaluate(`console.log(' '.repeat(40_000) + '.')`),
  'a console line of 10 MB': evaluate(`console.error('word '.repeat(2_000_000))`),
  '5,000 console lines from a page at once': evaluate(
    `for (let line = 0; line < 5000; line++) console.log('line', line, { a: 1 })`,
  ),
  '50,000 console lines from an app at once': (stage) =>
    stage.appLogs(many(50_000, (line) => `line ${line}`)),
  'console lines that are hard to mask, logged and read': async (stage) => {
    await stage.appLogs(
      many(120, (line) => filled(AWKWARD_PIECES[line % AWKWARD_PIECES.length] ?? '', 16_000)),
    );
    await stage.agent.call('get_console_logs', { sessionId: stage.appSessionId });
    await stage.api('neural-link/get_console_logs', { sessionId: stage.appSessionId });
  },
  'an 8 MB JSON response': readResponse(() => JSON.stringify(rows(8))),
  'an 8 MB JSON response, read whole by a program': async (stage) =>
    stage.api('browser/get_network_request', { requestId: await stage.fetched(JSON.stringify(rows(8))) }),
  'an 8 MB JSON response, read with maxTokens of 200,000': async (stage): Promise<unknown> =>
    stage.overHttp.call('get_network_request', {
      requestId: await stage.fetched(JSON.stringify(rows(8))),
      maxTokens: 200_000,
    }),
  'an 8 MB JSON response, read whole by a model over HTTP': async (stage): Promise<unknown> =>
    stage.overHttp.call('get_network_request', {
      requestId: await stage.fetched(JSON.stringify(rows(8))),
      maxTokens: 10_000_000,
    }),
  'a response of 100,000 secrets': readResponse(() =>
    JSON.stringify(many(100_000, (id) => ({ id, token: `t${id}-a1b2c3` }))),
  ),
  'a response that is one object of 200,000 keys': readResponse(() =>
    JSON.stringify(Object.fromEntries(many(200_000, (id) => [`order-${id}`, { id }]))),
  ),
  'a 7 MB response that is hard to mask': readResponse(() =>
    AWKWARD_PIECES.map((piece) => filled(piece, MB / 2)).join(),
  ),
  'a 15 MB result of evaluate': evaluate(`'row é '.repeat(2_500_000)`),
  'a snapshot of 20,000 elements': async (stage) => {
    await evaluate(`void (document.body.innerHTML = '<button>Buy</button>'.repeat(20_000))`)(stage);
    await stage.api('browser/take_snapshot', {});
    await evaluate(`void document.body.replaceChildren()`)(stage);
  },
  'an 8 MB reply of an app': readApp(() => rows(8)),
  'a 60 MB reply of an app': readApp(() => rows(56)),
  'a reply of an app that is one 60 MB string': readApp(() => filled('word ', 60 * MB)),
  'an 8 MB argument, through the shim': (stage) => stage.agent.call('call_method', argument(stage, rows(8))),
  'an 8 MB argument, over HTTP': (stage) => stage.overHttp.call('call_method', argument(stage, rows(8))),
  'a 60 MB argument, to /api': (stage) => stage.api('neural-link/call_method', argument(stage, rows(56))),
  'arguments that are hard to mask': async (stage) => {
    for (const piece of AWKWARD_PIECES)
      await stage.agent.call('call_method', argument(stage, filled(piece, MB)));
  },
  'a script that reads 7 MB and returns it': (stage) =>
    stage.agent.call('run_script', {
      code: `return await tools.get_instance_properties(${JSON.stringify(stage.appHolding(rows(7)))});`,
      timeoutMs: 60_000,
    }),
  'a script that makes 2,000 calls at once': ({ agent }) =>
    agent.call('run_script', {
      code: 'await Promise.all(Array.from({ length: 2000 }, () => tools.list_pages()));',
      timeoutMs: 60_000,
    }),
  'a search of the whole journal': ({ agent }) => agent.call('get_activity', { tool: 'none' }),
  'the first use of the store, which loads LanceDB': ({ agent }) =>
    agent.call('query_raw_memories', { query: 'cart' }),
  'a memory of 490,000 characters, saved and found': async ({ agent }) => {
    const response = many(35_000, (index) => `fixedCart${index % 9000}`).join(' ');
    await agent.call('add_memory', { prompt: 'Fix the cart', thought: '', response });
    await agent.call('query_raw_memories', { query: 'fix the cart' });
  },
  'twenty source files of 1 MB, indexed and searched': async ({ agent, project }) => {
    for (let file = 0; file < 20; file++) {
      const text = many(
        16_000,
        (line) => `export const total${file}_${line} = (cart) => cart.sum * ${line};\n`,
      );
      writeFileSync(join(project, `cart-${file}.js`), text.join(''));
    }
    await agent.call('query_documents', { query: 'cart total' });
  },
};
