import { describe, expect, test } from 'vitest';
import { sharedKnowledgeHost } from '../../testing/knowledge.ts';

const agentIn = sharedKnowledgeHost();
const code = (name, body = 'return 1;') => `export function ${name}() {\n  ${body}\n}\n`;

describe('query_documents', () => {
  test('works in a project that was never indexed, and says that it had no model', async () => {
    const agent = await agentIn({
      'src/users.ts': `import { db } from './db.ts';\n\n${code('getUserById', 'return db.find(id);')}`,
      'src/db.ts': code('connect'),
    });
    expect(await agent.call('query_documents', { query: 'how is a user looked up by id?' })).toEqual({
      topResult: 'src/users.ts',
      results: [
        {
          source: 'src/users.ts',
          startLine: 3,
          endLine: 5,
          score: expect.stringMatching(/^\d+\.\d$/),
          type: 'src',
          name: 'getUserById',
          excerpt: code('getUserById', 'return db.find(id);').trim(),
          excerptLine: 3,
          id: expect.any(String),
        },
        expect.objectContaining({ startLine: 1 }),
      ],
      mode: 'keyword',
      note: expect.stringContaining('no embedding model'),
    });
  });

  test('finds what the default tokenizer loses, and takes any query as plain text', async () => {
    const longName = 'calculateTheTotalPriceOfEveryItemInTheShoppingCartWithTax';
    const agent = await agentIn({
      'a.js': code(longName),
      'b.js': code('once'),
      'c.md': '買い物かごの合計を計算します',
      'd.md': 'Ship it 🚀',
      'it\'s 100% "odd".js': code('parse_config_file'),
    });
    const top = async (query) => (await agent.sourcesOf(query))[0];
    expect(await top(longName)).toBe('a.js');
    expect(await top('shopping carts')).toBe('a.js');
    expect(await top('once')).toBe('b.js');
    expect(await top('合計')).toBe('c.md');
    expect(await top('🚀')).toBe('d.md');
    expect(await top('"configuration file"')).toBe('it\'s 100% "odd".js');
    for (const query of ["' OR '1'='2", '"', '\\', '(*)', 'DROP TABLE chunks; --', '\0', '\ud83d']) {
      const found = await agent.sourcesOf(query);
      expect(found).not.toContain('c.md');
    }
    expect(await agent.fail('get_document_by_id', { id: "' OR '1'='1" })).toMatchObject({
      code: 'NOT_FOUND',
    });
    expect(await agent.call('manage_knowledge_base', { action: 'create' })).toMatchObject({ chunks: 5 });
  });

  test('refuses an empty or an endless query', async () => {
    const agent = await agentIn({});
    expect(await agent.fail('query_documents', { query: ' ' })).toMatchObject({ code: 'INVALID_ARGUMENT' });
    expect(await agent.fail('query_documents', { query: 'a '.repeat(6000) })).toMatchObject({
      code: 'TOO_LARGE',
    });
    expect(await agent.call('query_documents', { query: 'a' })).toMatchObject({
      results: [],
      message: expect.any(String),
    });
  });

  test('a definition comes before its uses, and source before tests unless they are asked for', async () => {
    const agent = await agentIn({
      'src/money.js': code('formatPrice'),
      'src/cart.js': code('render', 'formatPrice(a); formatPrice(b); formatPrice(c);'),
      'test/check.js': code('check', 'formatPrice(1); formatPrice(2); formatPrice(3);'),
    });
    expect(await agent.sourcesOf('formatPrice')).toEqual(['src/money.js', 'src/cart.js', 'test/check.js']);
    expect((await agent.sourcesOf('tests that check the price format'))[0]).toBe('test/check.js');
  });

  test('of equal passages, the imported one comes first', async () => {
    const agent = await agentIn({
      'a/copy.js': code('encode'),
      'b/used.js': code('encode'),
      'main.js': "import * as used from './b/used.js';",
    });
    expect(await agent.sourcesOf('encode')).toEqual(['b/used.js', 'a/copy.js']);
  });

  test('a live v3 beside v4 counts as much, unless the query names the other', async () => {
    const agent = await agentIn({
      'api/v3/routes.js': code('login'),
      'api/v4/routes.js': code('login'),
      'api/shared/routes.js': code('login'),
      'api/v3/billing.js': code('refundOrder'),
      'api/v4/billing.js': code('cancel', 'refund(order);'),
    });
    const scores = async (query) => {
      const { results } = await agent.call('query_documents', { query });
      return ['v3', 'v4', 'shared'].map((folder) =>
        Number(results.find(({ source }) => source === `api/${folder}/routes.js`).score),
      );
    };
    expect(new Set(await scores('login')).size).toBe(1);
    expect(new Set(await scores('login with uuid v7')).size).toBe(1);
    expect((await agent.sourcesOf('refund an order'))[0]).toBe('api/v3/billing.js');

    const [named, other, unversioned] = await scores('v3 login');
    expect(named).toBeGreaterThan(unversioned);
    expect(other).toBeLessThan(unversioned);
  });

  test('one project never sees another', async () => {
    const [first, second] = [
      await agentIn({ 'a.js': code('walrus') }),
      await agentIn({ 'a.js': code('otter') }),
    ];
    const [{ id }] = await first.search('walrus');
    expect(await second.search('walrus')).toEqual([]);
    expect(await second.fail('get_document_by_id', { id })).toMatchObject({ code: 'NOT_FOUND' });
  });
});

describe('with many passages', () => {
  const files = Object.fromEntries(
    Array.from({ length: 20 }, (_, file) => [
      `part${file % 2}/file${file}.js`,
      [0, 1, 2].map((step) => code(`step${step}`, `walrus(${'"some more words", '.repeat(20)});`)).join(''),
    ]),
  );

  test('a reply keeps whole results within its budget, and says how many are missing', async () => {
    const agent = await agentIn(files);
    const { results, more } = await agent.call('query_documents', { query: 'walrus', maxTokens: 500 });
    expect(results.every(({ id }) => id)).toBe(true);
    expect(more).toContain(`${25 - results.length} weaker results`);
    expect(await agent.search('walrus', { limit: 60, maxTokens: 20_000 })).toHaveLength(60);
  });

  test('list_documents pages through all in order, and get_document_by_id gives each', async () => {
    const agent = await agentIn(files);
    const all = [];
    for (let offset = 0; offset !== undefined;) {
      const page = await agent.call('list_documents', { offset, limit: 7 });
      expect(page).toMatchObject({ count: page.documents.length, total: 60 });
      all.push(...page.documents);
      offset = page.nextOffset;
    }
    expect(all.map(({ metadata }) => `${metadata.source}:${metadata.startLine}`)).toEqual(
      Object.keys(files)
        .sort()
        .flatMap((source) => [1, 4, 7].map((line) => `${source}:${line}`)),
    );
    expect(await agent.call('get_document_by_id', { id: all[8].id })).toEqual(all[8]);
    expect(await agent.call('list_documents', { source: './part1/' })).toMatchObject({ total: 30 });
    expect(await agent.call('list_documents', { offset: 60 })).toEqual({
      count: 0,
      total: 60,
      documents: [],
    });
  });

  test('with no chat model, an answer is excerpts that say so and fit', async () => {
    const reply = await (
      await agentIn(files)
    ).call('ask_knowledge_base', { query: 'walrus', maxTokens: 700 });
    expect(reply.kind).toBe('excerpts');
    expect(reply.answer).toMatch(/^These are excerpts/);
    expect(reply.references).toHaveLength(5);
    reply.references.forEach(({ source, startLine, endLine }, index) => {
      expect(reply.answer).toContain(`[${index + 1}] ${source}:${startLine}-${endLine}\nexport function`);
    });
  });
});

test('get_class_hierarchy follows imports, aliases, mixins and the names that classes give themselves', async () => {
  const neoClass = (name, parent) =>
    `${parent ? `import Parent from '${parent}';` : ''}\nclass Base ${parent ? 'extends Parent' : ''} {\n  static config = {className: '${name}'}\n}\nexport default Neo.setupClass(Base);`;
  const agent = await agentIn({
    'core/Base.mjs': neoClass('Neo.core.Base'),
    'component/Base.mjs': neoClass('Neo.component.Base', '../core/Base.mjs'),
    'button/Base.mjs': neoClass('Neo.button.Base', '../component/Base.mjs'),
    'shapes/index.ts': 'export abstract class Shape<T> implements Drawn {}',
    'circle.ts':
      "import { Shape as S } from './shapes';\nclass Circle extends Round(S) {}\nconst Dot = class extends Circle {};",
    'other/circle.ts': '// class Fake extends Shape {}\nclass Circle {}\nclass Ring extends Circle {}',
    'errors.py': 'class AppError(Exception):\n    pass\nclass Meta(metaclass=ABCMeta):\n    pass',
    'web.py': 'from .errors import AppError as E\nclass Gone(E, Mixin):\n    pass',
    'loop.js': 'class Hen extends Egg {}\nclass Egg extends Hen {}',
  });
  const hierarchy = (root) => agent.call('get_class_hierarchy', { root });
  expect(await hierarchy('Neo.component.Base')).toEqual({
    'Neo.component.Base': 'Neo.core.Base',
    'Neo.button.Base': 'Neo.component.Base',
  });
  expect(await hierarchy('Shape')).toEqual({
    Shape: null,
    'Circle (circle.ts)': 'Shape',
    Dot: 'Circle (circle.ts)',
  });
  expect(await hierarchy('Exception')).toEqual({ AppError: 'Exception', Gone: 'AppError' });
  expect(await hierarchy('Meta')).toEqual({ Meta: null });
  expect(await hierarchy('Hen')).toEqual({ Hen: 'Egg', Egg: 'Hen' });
  expect(await agent.fail('get_class_hierarchy', { root: 'shap' })).toMatchObject({
    hint: 'Similar names: Shape.',
  });
});

test("delete empties one project's index until the next sync", async () => {
  const [agent, other] = [
    await agentIn({ 'a.js': code('walrus') }),
    await agentIn({ 'b.js': code('walrus') }),
  ];
  await Promise.all([agent.sync(), other.sync()]);
  expect((await agent.call('manage_knowledge_base', { action: 'delete' })).message).toMatch(/^Deleted/);
  expect((await agent.call('manage_knowledge_base', { action: 'delete' })).message).toMatch(/had no index/);
  expect(await agent.call('query_documents', { query: 'walrus' })).toMatchObject({
    results: [],
    message: expect.stringContaining('sync'),
  });
  expect(await agent.indexedFiles()).toEqual([]);
  expect(await other.sourcesOf('walrus')).toEqual(['b.js']);
  expect(await agent.sync()).toMatchObject({ added: 1 });
});

test('embed with no model, and a stopped store, are errors that name the cause', async () => {
  const agent = await agentIn({ 'a.js': code('walrus') });
  expect((await agent.fail('manage_knowledge_base', { action: 'embed' })).error).toContain(
    'no embedding model',
  );
  await agent.call('manage_database', { action: 'stop' });
  expect(await agent.fail('query_documents', { query: 'walrus' })).toMatchObject({ code: 'UNAVAILABLE' });
  await agent.call('manage_database', { action: 'start' });
  expect(await agent.sourcesOf('walrus')).toEqual(['a.js']);
});
