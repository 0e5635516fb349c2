import { isDeepStrictEqual } from 'node:util';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { valueAt } from '../../servers/neural-link/previews.ts';
import { startAttendedHost } from '../../testing/attended-host.ts';
import { tempHome } from '../../testing/host.ts';
import { connectHttp, textOf } from '../../testing/mcp-client.ts';
import { connectStatefulApp, writeAt } from '../../testing/stateful-app.ts';

const AGENTS = ['ada', 'bo'];
const WRITES_BY_PRESET = { 'read-only': 'deny', supervised: 'ask', default: 'allow' };
const initialState = () => ({ count: 0, user: { age: 0 } });

/** How often each kind of outcome came up, which shows that the runs reach the cases that matter. */
const seen = new Map<string, number>();
const see = (kind: string) => (seen.set(kind, (seen.get(kind) ?? 0) + 1), kind);

/** What docs/supervision.md and docs/undo.md promise, for the effect `write` on one app. */
class Model {
  state = initialState();
  preset = 'supervised';
  rules = new Map<string | undefined, string>();
  grants = new Map<string, string>();
  objections = new Set<string>();
  allPaused = false;
  pauses = new Map<string, boolean>();
  waiting = [];
  changes = [];
  redoable = { ada: [], bo: [] };

  verdictOn(agent: string): string {
    if (this.pauses.get(agent) ?? this.allPaused) return 'PAUSED';
    const verdict = this.rules.get(agent) ?? this.rules.get(undefined) ?? WRITES_BY_PRESET[this.preset];
    return verdict === 'deny' ? 'DENIED' : verdict;
  }

  read(path: string): unknown {
    return structuredClone(valueAt(this.state, path));
  }

  write({ agent, path, value }): void {
    this.changes.push({ agent, path, before: this.read(path), after: value, side: 'after' });
    writeAt(this.state, path, value);
    this.redoable[agent] = [];
  }

  move(change, to: string): boolean {
    const isLater = (other) => this.changes.indexOf(other) > this.changes.indexOf(change);
    const overlaps = ({ path }) => path.startsWith(change.path) || change.path.startsWith(path);
    if (!isDeepStrictEqual(this.read(change.path), change[change.side])) return false;
    if (this.changes.some((other) => isLater(other) && other.side === 'after' && overlaps(other))) {
      see('same value, later writer');
      return false;
    }
    writeAt(this.state, change.path, change[to]);
    change.side = to;
    this.forgetRedo((other) => other === change);
    see(`moved to ${to}`);
    return true;
  }

  forgetRedo(isForgotten): void {
    for (const agent of AGENTS)
      this.redoable[agent] = this.redoable[agent].filter((one) => !isForgotten(one));
  }

  disconnect(agent: string): void {
    this.waiting = this.waiting.filter((request) => request.agent !== agent);
    if (this.grants.get(agent) === 'connection') this.grants.delete(agent);
  }
}

/** A host with an app and two MCP clients. The test plays the person with the methods that the window calls. */
class World {
  readonly home = tempHome({ approvalHoldMs: 1, policy: { preset: 'supervised' } });
  readonly state = initialState();
  readonly clients = {};
  host;

  get history() {
    return this.host.servers['neural-link'].history;
  }

  async start(): Promise<void> {
    this.host = await startAttendedHost({}, this.home);
    await connectStatefulApp(this.host, this.state);
    for (const name of AGENTS) await this.connect(name);
  }

  async connect(name: string): Promise<void> {
    await this.clients[name]?.close();
    this.clients[name] = await connectHttp(this.host, { name });
    // The host lists an agent from its first call on, and this call changes nothing.
    await this.clients[name].call('wait_for_approval', { approvalId: 'none' }).catch(() => undefined);
  }

  async call(agent: string, tool: string, args = {}) {
    return JSON.parse(textOf(await this.clients[agent].raw(tool, args)));
  }

  async stop(): Promise<void> {
    for (const name of AGENTS) await this.clients[name].close();
    await this.host.close();
  }
}

function expectAgreement(model: Model, { host, state, history }: World): void {
  expect({
    state,
    waiting: host.approvals.list().map(({ id }) => id),
    grants: Object.fromEntries(host.policy.view().grants.map(({ agent, span }) => [agent, span])),
    paused: AGENTS.filter((name) => host.agents.find(name).paused),
    allPaused: host.agents.allPaused,
    undone: history.list().map((change) => change.state === 'undone'),
  }).toEqual({
    state: model.state,
    waiting: model.waiting.map(({ id }) => id),
    grants: Object.fromEntries(model.grants),
    paused: AGENTS.filter((name) => model.verdictOn(name) === 'PAUSED'),
    allPaused: model.allPaused && ![...model.pauses.values()].includes(false),
    undone: model.changes.map(({ side }) => side === 'before'),
  });
}

function command(name: string, inputs, run, check = (model: Model, input) => Boolean(model && input)) {
  return fc.record(inputs).map((input) => ({
    check: (model: Model) => check(model, input),
    async run(model: Model, world: World) {
      await run(model, world, input);
      expectAgreement(model, world);
    },
    toString: () => `${name} ${JSON.stringify(input)}`,
  }));
}

const agent = fc.constantFrom(...AGENTS);
const index = fc.nat(20);
const oneOf = (...values) => fc.constantFrom(...values);
const outcomeOf = (reply) => reply.code ?? reply.status ?? 'ran';

const write = command(
  'write',
  { agent, path: oneOf('count', 'user', 'user.age'), number: fc.nat(1) },
  async (model: Model, world: World, { agent, path, number }) => {
    const value = path === 'user' ? { age: number } : number;
    const call = { agent, path, value, key: `${agent} ${path} ${number}` };
    const reply = await world.call(agent, 'set_instance_properties', {
      id: 'c',
      properties: { [path]: value },
    });
    const joined = model.waiting.find(({ key }) => key === call.key);
    if (joined) return expect(reply.approvalId).toBe(joined.id);

    let verdict = model.verdictOn(agent);
    if (verdict === 'ask' && model.grants.has(agent))
      verdict = see(model.objections.has(call.key) ? 'asked despite a grant' : 'granted');
    const expected =
      { allow: 'ran', granted: 'ran', PAUSED: 'PAUSED', DENIED: 'DENIED' }[verdict] ?? 'pending';
    expect(outcomeOf(reply)).toBe(expected);
    if (expected === 'ran') model.write(call);
    if (expected === 'pending')
      model.waiting.push({ ...call, id: reply.approvalId, shown: model.read(path) });
  },
);

const decide = command(
  'decide',
  { index, answer: oneOf('deny', 'deny', 'once', 'connection', 'always') },
  async (model: Model, world: World, { index, answer }) => {
    const [request] = model.waiting.splice(index % model.waiting.length, 1);
    const { id, agent, path, key } = request;
    world.host.approvals.decide(
      id,
      answer === 'deny' ? { approved: false } : { approved: true, span: answer },
    );
    let reply;
    do reply = await world.call(agent, 'wait_for_approval', { approvalId: id });
    while (reply.status === 'pending' && reply.approvalId === id);

    const verdict = model.verdictOn(agent);
    if (answer === 'deny') {
      expect(reply.code).toBe('DENIED');
      model.objections.add(key);
    } else if (verdict === 'PAUSED' || verdict === 'DENIED') {
      expect(reply.code).toBe(verdict);
      see(`approved while ${verdict}`);
    } else if (!isDeepStrictEqual(model.read(path), request.shown)) {
      expect(reply.status).toBe('pending');
      see('shown again');
      model.objections.add(key);
      model.waiting.push({ ...request, id: reply.approvalId, shown: model.read(path) });
    } else {
      expect(outcomeOf(reply)).toBe('ran');
      model.objections.delete(key);
      if (answer !== 'once') model.grants.set(agent, answer);
      model.write(request);
    }
  },
  (model) => model.waiting.length > 0,
);

const agentMoves = command(
  'agent',
  { agent, tool: oneOf('undo', 'redo') },
  async (model: Model, world: World, { agent, tool }) => {
    const reply = await world.call(agent, tool);
    if (model.verdictOn(agent) !== 'allow') return expect(reply.code).toBe(model.verdictOn(agent));
    const change =
      tool === 'undo'
        ? model.changes.findLast((one) => one.agent === agent && one.side === 'after')
        : model.redoable[agent].at(-1);
    const isMoved = change !== undefined && model.move(change, tool === 'undo' ? 'before' : 'after');
    expect(reply.undone ?? reply.redone).toBe(isMoved);
    if (isMoved && tool === 'undo') model.redoable[agent].push(change);
  },
  (model, { agent }) => model.verdictOn(agent) !== 'ask',
);

const personMoves = command(
  'undo or redo',
  { index },
  async (model: Model, { history }: World, { index }) => {
    const at = index % model.changes.length;
    const { callId } = history.list()[at];
    const to = model.changes[at].side === 'after' ? 'before' : 'after';
    const moving = to === 'before' ? history.undoCall(callId) : history.redoCall(callId);
    const code = await moving.catch((error) => error.code);
    expect(code).toBe(model.move(model.changes[at], to) ? undefined : 'CONFLICT');
  },
  (model) => model.changes.length > 0,
);

const undoAll = command('undo all', { agent }, async (model: Model, { history }: World, { agent }) => {
  const applied = model.changes.filter((one) => one.agent === agent && one.side === 'after');
  const undone = applied.toReversed().filter((change) => model.move(change, 'before')).length;
  model.forgetRedo((change) => change.agent === agent);
  expect((await history.undoAllBy(agent)).undone).toBe(undone);
});

const paused = oneOf(true, false, false);

const pause = command('pause', { agent, paused }, (model: Model, { host }: World, { agent, paused }) => {
  host.agents.setPaused(agent, paused);
  if (paused || model.allPaused) model.pauses.set(agent, paused);
  else model.pauses.delete(agent);
});

const pauseAll = command('pause all', { paused }, (model: Model, { host }: World, { paused }) => {
  host.agents.setAllPaused(paused);
  model.allPaused = paused;
  model.pauses = new Map([...model.pauses].filter(([, isOwnPause]) => isOwnPause));
});

const rule = command(
  'rule',
  { agent: oneOf(...AGENTS, undefined), verdict: oneOf('allow', 'ask', 'deny', undefined, undefined) },
  (model: Model, { host }: World, { agent, verdict }) => {
    host.policy.setRule({ effect: 'write', agent, verdict });
    model.rules.set(agent, verdict);
  },
);

const preset = command(
  'preset',
  { name: oneOf('read-only', 'supervised', 'supervised', 'supervised', 'default') },
  (model: Model, { host }: World, { name }) => {
    host.policy.setPreset(name);
    model.preset = name;
  },
);

const interrupt = command(
  'interrupt',
  { agent, how: oneOf('disconnect', 'revoke', 'restart') },
  async (model: Model, world: World, { agent, how }) => {
    see(how);
    if (how === 'restart') {
      await world.stop();
      await world.start();
      for (const name of AGENTS) model.disconnect(name);
      model.changes = [];
      model.forgetRedo(() => true);
      return;
    }
    const { agents, credentials, journal } = world.host;
    if (how === 'disconnect') agents.disconnect(agent);
    else {
      credentials.revoke(agent);
      credentials.issue(agent);
      model.grants.delete(agent);
    }
    model.disconnect(agent);
    await vi.waitUntil(() => journal.running().every((call) => call.agent !== agent), { interval: 1 });
    await world.connect(agent);
  },
);

test('policy, grants, pauses and undo follow the model through any order of events', async () => {
  const often = (times: number, one) => Array.from({ length: times }, () => one);
  const commands = [
    ...often(10, write),
    ...often(7, decide),
    ...often(2, personMoves),
    ...often(2, agentMoves),
    ...[undoAll, pause, pauseAll, rule, preset, interrupt],
  ];
  const follows = fc.asyncProperty(
    fc.commands(commands, { maxCommands: 120, size: 'max' }),
    async (steps) => {
      const real = new World();
      await real.start();
      await fc.asyncModelRun(() => ({ model: new Model(), real }), steps).finally(() => real.stop());
    },
  );
  await fc.assert(follows, { seed: 20261229, numRuns: 25, endOnFailure: true });

  const cases = ['granted', 'asked despite a grant', 'shown again', 'approved while PAUSED'];
  cases.push('approved while DENIED', 'same value, later writer', 'moved to before', 'moved to after');
  expect([...seen.keys()].sort()).toEqual([...cases, 'disconnect', 'revoke', 'restart'].sort());
}, 180_000);
