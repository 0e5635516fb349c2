import { expect, test } from 'vitest';
import { EVERYWHERE, REVIEWED } from '../../testing/reviewed-arguments.ts';
import { EFFECTS } from './spec.ts';
import { SERVERS } from './tool-sets.ts';

const TOOLS = SERVERS.flatMap(({ tools }) => tools);

/** The dotted paths of all that a schema names. */
function pathsIn(schema, path = ''): string[] {
  const inner = [
    ...Object.entries(schema.properties ?? {}).flatMap(([name, member]) =>
      pathsIn(member, `${path}${name}.`),
    ),
    ...[schema.items ?? [], schema.anyOf ?? [], schema.allOf ?? []]
      .flat()
      .flatMap((part) => pathsIn(part, path)),
  ];
  return inner.length > 0 || !path ? [...new Set(inner)] : [path.slice(0, -1)];
}

const covers = (name, path) => name === path || (name.endsWith('.*') && path.startsWith(name.slice(0, -1)));
const namesIn = (review) => Object.values(review).join(' ').split(' ').filter(Boolean);

test('every argument of every tool has been reviewed in testing/reviewed-arguments.ts', () => {
  const unreviewed = TOOLS.flatMap(({ server, name, input }) => {
    const review = REVIEWED[server]?.[name];
    if (!review) return name;
    const names = [...namesIn(review), ...EVERYWHERE.split(' ')];
    return pathsIn(input).flatMap((path) =>
      names.some((one) => covers(one, path)) ? [] : `${name}: ${path}`,
    );
  });
  expect(unreviewed).toEqual([]);
});

test('the review names no tool or argument that is gone', () => {
  const gone = Object.entries(REVIEWED).flatMap(([server, reviews]) =>
    Object.entries(reviews).flatMap(([name, review]) => {
      const tool = TOOLS.find((one) => one.server === server && one.name === name);
      if (!tool) return name;
      const isThere = (one) => one === '*' || pathsIn(tool.input).some((path) => covers(one, path));
      return namesIn(review).flatMap((one) => (isThere(one) ? [] : `${name}: ${one}`));
    }),
  );
  expect(gone).toEqual([]);
});

test('each spec declares the effects that the review found, and no others', () => {
  const effectsBy = (keysOf) =>
    Object.fromEntries(
      TOOLS.map((tool) => [tool.name, EFFECTS.filter((effect) => effect in (keysOf(tool) ?? {}))]),
    );
  expect(effectsBy(({ escalates }) => escalates)).toEqual(
    effectsBy(({ server, name }) => REVIEWED[server]?.[name]),
  );
});
