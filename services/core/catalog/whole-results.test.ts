import { expect, test } from 'vitest';
import type { JsonSchema } from './spec.ts';
import { resolveToolSet } from './tool-sets.ts';

const SERVERS = ['neural-link', 'browser', 'knowledge-base', 'memory-core', 'github-workflow', 'host'];
const TOOLS = SERVERS.flatMap((server) => [...resolveToolSet(server).values()].map(([tool]) => tool));

/** A search ranks all records, so its limit is part of the query and does not cut the result. */
const RANKED = ['query_documents', 'ask_knowledge_base', 'query_raw_memories', 'query_summaries'];
const TELLS_OF_MORE = ['total', 'more', 'nextOffset', 'nextCursor', 'note'];

test('every tool that gives a page by default can say that there is more', () => {
  const paged = TOOLS.filter(
    ({ name, input }) => input.properties?.limit?.default !== undefined && !RANKED.includes(name),
  );
  expect(paged.length).toBeGreaterThan(10);
  const silent = paged.filter(({ output }) => !TELLS_OF_MORE.some((field) => output.properties?.[field]));
  expect(silent.map(({ name }) => name)).toEqual([]);
});

test('every argument whose fields the spec names refuses other fields', () => {
  const openIn = (schema: JsonSchema, path: string): string[] => [
    ...(schema.properties && schema.additionalProperties !== false ? [path] : []),
    ...Object.entries(schema.properties ?? {}).flatMap(([key, inner]) => openIn(inner, `${path}.${key}`)),
    ...[schema.items ?? [], schema.anyOf ?? [], schema.allOf ?? []]
      .flat()
      .flatMap((inner) => openIn(inner, path)),
  ];
  // Each step of perform is a call of its own, whose tool checks its arguments.
  expect(TOOLS.flatMap(({ name, input }) => openIn(input, name))).toEqual(['perform.steps']);
});
