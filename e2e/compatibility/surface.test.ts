import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import { PROFILES, resolveToolSet, SERVERS } from '../../services/core/catalog/tool-sets.ts';
import { configSchema } from '../../services/core/settings/config-schema.ts';
import { sightline } from '../../services/testing/command-line.ts';
import { tempHome } from '../../services/testing/host.ts';

const RELEASED = join(import.meta.dirname, 'surface.txt');

// The surface is a list of facts that a caller may rely on. An addition adds facts, and a break loses one.

function* factsOf(schema, path) {
  const { anyOf, allOf, properties = {}, items, type, required = [] } = schema;
  for (const part of anyOf ?? allOf ?? []) yield* factsOf(part, path);
  for (const value of schema.enum ?? []) yield `${path} may be ${value}`;
  if (!schema.enum && !anyOf && !allOf) yield `${path}: ${type ?? 'any'}`;
  if (schema.default !== undefined && type !== 'object') yield `${path} = ${JSON.stringify(schema.default)}`;
  if (schema.additionalProperties === false) yield `${path} needs only {${required.toSorted()}}`;
  for (const [name, member] of Object.entries(properties)) yield* factsOf(member, `${path}.${name}`);
  if (items) yield* factsOf(items, `${path}[]`);
}

function* toolFacts() {
  for (const { server, name, input, output } of SERVERS.flatMap(({ tools }) => tools)) {
    yield* factsOf(input, `${server}/${name} arguments`);
    for (const field of Object.keys(output.properties ?? {})) yield `${server}/${name} result.${field}`;
  }
  for (const profile of PROFILES.filter((name) => name !== 'all')) {
    for (const name of resolveToolSet(profile).keys()) yield `profile ${profile} has ${name}`;
  }
}

async function commandFacts() {
  const home = tempHome();
  const helpOf = async (...command) => (await sightline(home, [...command, '--help'])).stdout;
  const flagsIn = (help, command) =>
    [...help.matchAll(/^ {2}(?:-\w, )?(--[\w-]+)/gm)].map(([, flag]) => `${command} ${flag}`);
  const help = await helpOf();
  const facts = flagsIn(help, 'sightline');
  for (const [, name] of help.split('Commands:')[1].matchAll(/^ {2}([a-z]+)/gm)) {
    facts.push(...flagsIn(await helpOf(name), `sightline ${name}`));
  }
  return facts;
}

async function exportFacts() {
  const facts = Object.keys(manifest.exports).map((path) => `export ${path}`);
  for (const path of ['./sdk', './vite']) {
    for (const [name, value] of Object.entries(
      await import(join(PACKAGE_ROOT, manifest.exports[path].default)),
    )) {
      const members = typeof value === 'object' ? Object.keys(value) : [];
      facts.push(`export ${path} ${name}`, ...members.map((member) => `export ${path} ${name}.${member}`));
    }
  }
  return facts;
}

/** A tool that needs fewer of its arguments than it did still serves every caller. */
function needsNoMore(fact, facts) {
  const [path, needed] = fact.split(' needs only ');
  if (needed === undefined) return false;
  const namesIn = (list) => list.match(/[^{,}]+/g) ?? [];
  const now = [...facts].find((other) => other.startsWith(`${path} needs only `));
  return (
    now !== undefined && namesIn(now.split(' needs only ')[1]).every((name) => namesIn(needed).includes(name))
  );
}

test('all that was released is still there, and all that is new is recorded', async () => {
  const settings = factsOf(z.toJSONSchema(configSchema, { io: 'input' }), 'config.json');
  const facts = new Set([...toolFacts(), ...settings, ...(await commandFacts()), ...(await exportFacts())]);
  const released = existsSync(RELEASED) ? readFileSync(RELEASED, 'utf8').trim().split('\n') : [];

  expect(released.filter((fact) => !facts.has(fact) && !needsNoMore(fact, facts))).toEqual([]);
  await expect(`${[...facts].sort().join('\n')}\n`).toMatchFileSnapshot(RELEASED);
});
