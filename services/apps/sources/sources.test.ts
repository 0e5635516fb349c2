import { createServer } from 'node:http';
import { transform } from 'sucrase';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { listen, stopListening } from '../../base/net/listen.ts';
import { mayDownload } from './download.ts';
import { findClass, findMethod } from './find-code.ts';
import { mapStack } from './positions.ts';
import { withInlineMap } from './source-map.ts';

const FILES: Record<string, string> = {
  '/src/main.js': ['Cart.jsx', 'admin/Row.jsx', 'shop/Row.jsx', 'price-rules/index.js', 'café.js', 'store.js']
    .map((file) => `import './${file}';`)
    .join('\n'),
  '/src/Cart.jsx': `import { total } from './price-rules/index.js';
import { Button } from '/node_modules/ui.js';
function label() {}
export default function Cart() {
  useEffect(() => first());
  useEffect(() => second());
  const add = () => {};
}
Cart.displayName = 'ShoppingCart';`,
  '/src/admin/Row.jsx': 'export const Row = () => 1;',
  '/src/shop/Row.jsx': 'export const Row = () => { function buy() {} };',
  '/src/price-rules/index.js': 'function round() {}\nexport function total() {}',
  '/src/café.js': 'export function brew() {\n  throw new Error();\n}',
  '/src/store.js': "export const slice = createSlice({ name: 'basket', reducers: { add(state) {} } });",
  '/node_modules/ui.js': 'export class Button extends Base { press() {} }',
};

const server = createServer((request, response) => {
  const path = decodeURI(String(request.url).replace(/\?.*/, ''));
  const source = FILES[path];
  if (source === undefined) return response.writeHead(200, { 'content-type': 'text/html' }).end('<html>');
  const { code, sourceMap } = transform(source, {
    transforms: [],
    filePath: path,
    sourceMapOptions: { compiledFilename: path },
  });
  // Two lines stand for what a dev server puts in front.
  response.end(
    withInlineMap(`\n\n${code}`, {
      ...sourceMap,
      mappings: `;;${sourceMap?.mappings}`,
      sourcesContent: [source],
    }),
  );
});
const page = { url: '', scripts: [] as string[], overlays: new Map() };

beforeAll(async () => {
  page.url = `http://127.0.0.1:${await listen(server, { port: 0, flag: '', key: '' })}`;
  page.scripts = [`${page.url}/src/main.js`];
});
afterAll(() => stopListening(server));

test('a stack is mapped to the original files, and what cannot be mapped stays', async () => {
  const frames = [
    `    at press (${page.url}/node_modules/ui.js:3:36)`,
    `    at brew (${page.url}/src/caf%C3%A9.js?t=1700000000000:4:9)`,
    `    at ${page.url}/gone.js:1:1`,
  ];
  expect(await mapStack(page, ['Error: no', ...frames].join('\n'))).toEqual({
    stack: [
      'Error: no',
      '    at press (node_modules/ui.js:1:36)',
      '    at brew (src/café.js:2:9)',
      frames[2],
    ].join('\n'),
    origin: { file: 'src/café.js', line: 2, column: 9, text: 'throw new Error();', library: false },
  });
});

test.each([
  ['http://localhost:5173', 'http://127.0.0.1:3000/a.js', true],
  ['https://app.example', 'https://app.example/a.js', true],
  ['https://app.example', 'http://localhost:5173/a.js', false],
  ['http://localhost:5173', 'https://cdn.example/a.js', false],
  ['http://localhost:5173', 'file:///a.js', false],
])('for a page at %s, %s may be downloaded: %s', (pageUrl, url, may) =>
  expect(mayDownload(pageUrl, url)).toBe(may),
);

describe('names', () => {
  test.each([
    ['Cart', undefined, 'src/Cart.jsx', 'Cart'],
    ['Cart', 'render', 'src/Cart.jsx', 'Cart'],
    ['Cart', 'add', 'src/Cart.jsx', 'Cart.add'],
    ['Cart.add', undefined, 'src/Cart.jsx', 'Cart.add'],
    ['ShoppingCart', 'add', 'src/Cart.jsx', 'Cart.add'],
    ['Cart', 'useEffect[0]', 'src/Cart.jsx', 'Cart.useEffect'],
    ['Cart', 'useEffect[1]', 'src/Cart.jsx', 'Cart.useEffect[1]'],
    ['Cart', 'label', 'src/Cart.jsx', 'label'],
    ['Cart', 'total', 'src/price-rules/index.js', 'total'],
    ['src/Cart.jsx:4', 'default', 'src/Cart.jsx', 'Cart'],
    ['C:\\app\\src\\Cart.jsx', 'add', 'src/Cart.jsx', 'Cart.add'],
    ['total', 'total', 'src/price-rules/index.js', 'total'],
    ['price-rules', 'round', 'src/price-rules/index.js', 'round'],
    ['PriceRules', 'round', 'src/price-rules/index.js', 'round'],
    ['./café.js', 'brew', 'src/café.js', 'brew'],
    ['basket', 'add', 'src/store.js', 'slice.reducers.add'],
    ['Row', 'buy', 'src/shop/Row.jsx', 'Row.buy'],
    ['admin/Row.jsx#Row', undefined, 'src/admin/Row.jsx', 'Row'],
    ['Button', 'press', 'node_modules/ui.js', 'Button.press'],
  ])('%s, %s', async (className, methodName, file, key) => {
    expect(await findMethod(page, { className, methodName })).toMatchObject({ file, key });
  });

  test('a tie or a miss lists what there is', async () => {
    const hintFor = (className: string, methodName?: string) =>
      findMethod(page, { className, methodName }).catch(({ hint }) => hint);
    expect(await hintFor('Row')).toMatch(/src\/admin\/Row\.jsx.*src\/shop\/Row\.jsx/);
    expect(await hintFor('Cart', 'useEffect')).toMatch(/"Cart\.useEffect\[0\]".*"Cart\.useEffect\[1\]"/);
    expect(await hintFor('Cart', 'remove')).toBe('It has: useEffect, useEffect[1], add.');
    expect(await hintFor('Checkout')).toContain('src/Cart.jsx');
  });

  test('a class comes with its place, its base and its members', async () => {
    expect(await findClass(page, { className: 'Button' })).toMatchObject({
      line: 1,
      superClass: 'Base',
      members: [{ name: 'press' }],
    });
  });
});
