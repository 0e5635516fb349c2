import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { chunkFile } from './chunk-file.ts';

const chunk = (source, text) => chunkFile(source, text.split('\n'));
const outline = async (source, text) =>
  (await chunk(source, text)).chunks.map(({ startLine, endLine, scope }) =>
    `${startLine}-${endLine} ${scope.join('.')}`.trim(),
  );

describe('each function is a chunk, with the comment above it', () => {
  test.each([
    [
      'a.ts',
      'export const first = (): void => {\n  run();\n};',
      'export async function second<T>(a: T) {\n  run();\n}',
    ],
    [
      'a.tsx',
      'function first() {\n  return <p>a</p>;\n}',
      'export default function second() {\n  return <b />;\n}',
    ],
    [
      'a.cjs',
      'app.first = function () {\n  run();\n};',
      'module.exports = function second() {\n  run();\n};',
    ],
    ['a.py', '@cached\ndef first():\n    run()', 'async def second():\n    run()\n    run()', '#'],
    ['a.go', 'func first() {\n\trun()\n}', 'func (s *Server) second() {\n\trun()\n}'],
    ['a.rs', '#[inline]\npub fn first() {\n}', 'fn second<T>(a: T) {\n    run();\n}'],
    ['a.c', 'static char *first(void) {\n  run();\n}', 'int second(int a) {\n  run();\n}'],
    ['a.cpp', 'template <class T>\nT first(T a) {\n}', 'void Server::second() const {\n  run();\n}'],
    ['a.rb', 'def first\n  run\nend', 'def self.second\n  run\nend', '#'],
    ['a.swift', 'func first() {\n  run()\n}', 'func second(a: Int) -> Int {\n  run()\n}'],
    ['a.dart', 'void first() {\n  run();\n}', 'int second(int a) {\n  run();\n}'],
  ])('%s', async (source, first, second, comment = '//') => {
    expect(await outline(source, `${first}\n\n${comment} Why.\n${second}\n`)).toEqual([
      '1-3 first',
      '5-8 second',
    ]);
  });
});

describe('a large class is cut by method', () => {
  const work = `run("${'step '.repeat(50)}");`;
  const methods = (keyword) =>
    ['open', 'close'].map((name) => `  ${keyword} ${name}() {\n    ${work}\n  }`).join('\n');
  test.each([
    ['a.ts', `import a from 'a';\nexport class Door extends Base {\n${methods('async')}\n}`],
    ['a.java', `package a;\npublic class Door extends Base {\n${methods('void')}\n}`],
    ['a.cs', `using A;\npublic class Door : Base, IOpen {\n${methods('void')}\n}`],
    ['a.php', `<?php\nclass Door extends Base {\n${methods('function')}\n}`],
    ['a.hpp', `#include <a>\nclass Door : public Base {\n${methods('void')}\n};`],
    ['a.swift', `import A\nclass Door: Base {\n${methods('func')}\n}`],
    ['a.sol', `pragma solidity 1;\ncontract Door is Base {\n${methods('function')}\n}`],
    [
      'a.rb',
      `require 'a'\nclass Door < Base\n${methods('def').replaceAll(' {', '').replaceAll('}', 'end')}\nend`,
    ],
  ])('%s', async (source, text) => {
    expect((await outline(source, text)).slice(-2)).toEqual(['3-5 Door.open', '6-9 Door.close']);
    expect((await chunk(source, text)).classes).toMatchObject([{ name: 'Door', parent: 'Base' }]);
  });
});

test("a Vue script is parsed in its own language, on the file's lines", async () => {
  const text = `<template>\n  <p>{{ a }}</p>\n</template>\n\n<script setup lang="ts">\nconst a = ref<number>(1);\n\nfunction save(): void {\n  a.value++;\n}\n</script>\n\n<style>\np { color: red }\n</style>`;
  expect(await outline('A.vue', text)).toEqual(['1-3', '5-6', '8-11 save', '13-15']);
});

test('Markdown is cut at headings, but not at what looks like one in code or front matter', async () => {
  const text =
    '---\ntitle: a\n---\n# Guide\nText.\n\n## Install ##\n```sh\n# a comment\n\n```\n\nUsage\n-----\nText.';
  expect(await outline('a.md', text)).toEqual([
    '1-3',
    '4-5 Guide',
    '7-11 Guide.Install',
    '13-15 Guide.Usage',
  ]);
});

test('a long exported function is cut between its statements, and keeps its signature with its comment', async () => {
  const statements = Array.from(
    { length: 100 },
    (_, step) => `  if (step === ${step}) {\n    advance(${step});\n  }`,
  );
  const { chunks } = await chunk(
    'a.js',
    `/** ${'Why. '.repeat(60)}*/\nexport function long() {\n${statements.join('\n')}\n}`,
  );
  expect(chunks.length).toBeGreaterThan(2);
  expect(chunks[0].content).toContain('export function long');
  expect(chunks.slice(1).every(({ content }) => content.startsWith('  if ('))).toBe(true);
  expect(new Set(chunks.map(({ scope }) => scope.join()))).toEqual(new Set(['long']));
});

test.each([
  ['broken code', 'a.ts', 'function ( {{{ class\n'.repeat(500)],
  ['deep nesting', 'a.js', `x = ${'[\n'.repeat(5000)}${']\n'.repeat(5000)}`],
  ['one long line', 'a.md', `Intro\n${'😀 word '.repeat(5000)}\nEnd`],
  ['a language with no grammar', 'a.kt', 'fun a() {\n  run()\n}\n\n'.repeat(400)],
])('%s loses no text and makes no huge chunk', async (_, source, text) => {
  const { chunks } = await chunk(source, text);
  const joined = chunks.map(({ content }) => content).join('');
  expect(joined.replace(/\s/g, '')).toBe(text.replace(/\s/g, ''));
  expect(chunks.every(({ content }) => content.length < 5000 && content.isWellFormed())).toBe(true);
});

test('on real files, each chunk is exactly its lines, and together they are the file', async () => {
  const folder = new URL('../indexing/', import.meta.url);
  for (const name of readdirSync(folder)) {
    const lines = readFileSync(new URL(name, folder), 'utf8').split('\n');
    const { chunks } = await chunkFile(name, lines);
    for (const { startLine, endLine, content } of chunks) {
      expect(content).toBe(lines.slice(startLine - 1, endLine).join('\n'));
    }
    expect(chunks.flatMap(({ content }) => content.split('\n')).filter(Boolean)).toEqual(
      lines.filter(Boolean),
    );
  }
});
