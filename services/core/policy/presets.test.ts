import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { PACKAGE_ROOT } from '../../base/package.ts';
import { risky, supervisedApp } from '../../testing/supervised-app.ts';
import { EFFECTS } from '../catalog/spec.ts';
import { PRESETS } from '../settings/policy-settings.ts';

const CALLS = {
  read: ['neural-link', 'get_instance_properties', { id: 'cart', properties: ['id'] }],
  interact: ['browser', 'press_key', { key: 'Tab' }],
  write: ['memory-core', 'add_memory', { prompt: '', thought: '', response: 'Tea' }],
  code: ['neural-link', 'call_method', risky()],
  external: ['github-workflow', 'create_issue', { title: 'Tea' }],
  destroy: ['memory-core', 'delete_all_summaries', {}],
};

/** The manual's table of presets, without the column of examples. */
function documentedTable(): string[][] {
  const manual = readFileSync(join(PACKAGE_ROOT, 'docs/supervision.md'), 'utf8');
  const [heading, , ...rows] = /^\| Effect .*\n(?:\|.*\n)+/m
    .exec(manual)[0]
    .trim()
    .split('\n')
    .map((line) => line.split('|').slice(1, -1).toSpliced(1, 1))
    .map((cells) => cells.map((cell) => cell.replaceAll('`', '').trim()));
  return [heading, ...rows];
}

test("each preset allows, asks about or denies each effect as the manual's table says", async () => {
  const { host, agent } = await supervisedApp();
  const [[, ...presets], ...rows] = documentedTable();
  expect(presets.toSorted()).toEqual(Object.keys(PRESETS).sort());
  let seen: string[];
  host.approvals.on('requested', ({ id }) => {
    seen.push('asked');
    host.approvals.decide(id, { approved: true });
  });

  const observed = [];
  for (const effect of EFFECTS) {
    const [server, name, args] = CALLS[effect];
    // Only the gate is under test, so no handler opens a browser or calls GitHub.
    host.servers[server].locate = () => undefined;
    host.servers[server].tools[name] = () => (seen.push('ran'), {});
    const row = [effect];
    for (const preset of presets) {
      host.policy.setPreset(preset);
      seen = [];
      const reply = await agent.raw(name, args);
      if (reply.isError) seen.push(JSON.parse(reply.content[0].text).code);
      row.push({ ran: 'allow', 'asked,ran': 'ask', DENIED: 'deny' }[seen.join()] ?? seen.join());
    }
    observed.push(row);
  }
  expect(observed).toEqual(rows);
});
