import { EventEmitter } from 'node:events';
import { namesServer } from '../../base/net/loopback.ts';
import type { Agent } from '../agents/agent.ts';
import type { Agents } from '../agents/agents.ts';
import { type Effect, EFFECTS } from '../catalog/spec.ts';
import { type Grant, type Preset, PRESETS, type Rule, type Verdict } from '../settings/policy-settings.ts';
import type { Settings } from '../settings/settings.ts';

export type GrantSpan = 'connection' | 'always';

export interface PolicyView {
  preset: Preset;
  presets: typeof PRESETS;
  /** The verdicts for an agent and app that have no rule of their own. */
  verdicts: Record<Effect, Verdict>;
  /** The effects for which `--allow`, `--deny` or the same keys in the config override the preset. */
  fixed: Effect[];
  /** The effects for which a rule for all agents differs from the preset. */
  overridden: Effect[];
  rules: Rule[];
  grants: (Grant & { span: GrantSpan })[];
}

/**
 * Decides whether a call may run. The first of these that applies wins: the `deny` setting, a rule
 * for one agent or app, the `allow` setting, a rule for all, and the preset.
 */
export class Policy extends EventEmitter<{ changed: [] }> {
  readonly #settings: Settings;
  #connectionGrants: Grant[] = [];

  constructor(settings: Settings, agents: Agents) {
    super();
    this.setMaxListeners(0);
    this.#settings = settings;
    settings.on('changed', () => this.emit('changed'));
    agents.on('disconnected', ({ name }) => {
      this.#connectionGrants = this.#connectionGrants.filter(({ agent }) => agent !== name);
      this.emit('changed');
    });
    agents.on('revoked', (client) => this.#endGrants(({ agent }) => agents.isOfClient(agent, client)));
  }

  /** A grant only replaces the verdict `ask`. It never overrides a denial. */
  decide(call: Grant, copyOf?: string): Verdict | 'granted' {
    const verdict = this.#verdictOn(call, copyOf);
    const isGranted = verdict === 'ask' && this.#grants().some((grant) => isSameGrant(grant, call));
    return isGranted ? 'granted' : verdict;
  }

  /**
   * Whether an agent may be sent a stream of what this tool reads. The verdict `ask` is not enough,
   * since nobody can approve each event.
   */
  letsFollow({ name, paused, copyOf }: Agent, tool: string, app?: string): boolean {
    const verdict = this.decide({ agent: name, tool, effect: 'read', app }, copyOf);
    return !paused && (verdict === 'allow' || verdict === 'granted');
  }

  view(): PolicyView {
    const { allow, deny, policy } = this.#settings.current;
    const verdicts = Object.fromEntries(EFFECTS.map((effect) => [effect, this.#verdictOn({ effect })]));
    const fixed = [...new Set([...allow, ...deny])];
    return {
      ...policy,
      presets: PRESETS,
      verdicts: verdicts as PolicyView['verdicts'],
      fixed,
      overridden: EFFECTS.filter(
        (effect) => !fixed.includes(effect) && verdicts[effect] !== PRESETS[policy.preset][effect],
      ),
      grants: this.#grants(),
    };
  }

  /** Changes the preset. Existing rules stay, and go on overriding it. */
  setPreset(preset: Preset): void {
    this.#settings.save(['policy', 'preset'], preset);
  }

  /** Removes the rules for all agents and apps. Those for one agent or one app stay. */
  resetToPreset(): void {
    this.#settings.save(['policy', 'rules'], this.#settings.current.policy.rules.filter(narrowness));
  }

  /** Sets a rule, or removes it if `verdict` is left out. */
  setRule({ effect, agent, app, verdict }: Omit<Rule, 'verdict'> & { verdict?: Verdict }): void {
    const others = this.#settings.current.policy.rules.filter(
      (rule) => rule.effect !== effect || rule.agent !== agent || rule.app !== app,
    );
    this.#settings.save(['policy', 'rules'], verdict ? [...others, { effect, verdict, agent, app }] : others);
  }

  grant(grant: Grant, span: GrantSpan): void {
    this.revoke(grant);
    if (span === 'connection') this.#connectionGrants.push(grant);
    else this.#settings.save(['policy', 'grants'], [...this.#settings.current.policy.grants, grant]);
    this.emit('changed');
  }

  revoke(grant: Grant): void {
    this.#endGrants((other) => isSameGrant(other, grant));
  }

  #endGrants(isEnded: (grant: Grant) => boolean): void {
    const isOther = (other: Grant): boolean => !isEnded(other);
    const saved = this.#settings.current.policy.grants;
    this.#connectionGrants = this.#connectionGrants.filter(isOther);
    if (!saved.every(isOther)) this.#settings.save(['policy', 'grants'], saved.filter(isOther));
    this.emit('changed');
  }

  #grants(): PolicyView['grants'] {
    return [
      ...this.#connectionGrants.map((grant) => ({ ...grant, span: 'connection' as const })),
      ...this.#settings.current.policy.grants.map((grant) => ({ ...grant, span: 'always' as const })),
    ];
  }

  #verdictOn({ effect, agent, app }: Omit<Rule, 'verdict'>, copyOf?: string): Verdict {
    const { allow, deny, policy } = this.#settings.current;
    if (deny.includes(effect)) return 'deny';
    const rules = policy.rules.filter((one) => one.effect === effect && coversApp(one, app));
    const own = rules.filter((one) => (one.agent ?? agent) === agent);
    // A second copy of a client inherits the first one's restrictions, but not its permissions.
    const inherited = rules.filter((one) => copyOf && one.agent === copyOf && one.verdict !== 'allow');
    const [rule] = [...own, ...inherited].sort(
      (a, b) => narrowness(b) - narrowness(a) || Number(b.app === app) - Number(a.app === app),
    );
    if (rule && narrowness(rule) > 0) return rule.verdict;
    return allow.includes(effect) ? 'allow' : (rule?.verdict ?? PRESETS[policy.preset][effect]);
  }
}

/** A restrictive rule also covers the app under other loopback names, such as 127.0.0.1 for localhost. */
function coversApp(rule: Rule, app: string | undefined): boolean {
  return (rule.app ?? app) === app || (rule.verdict !== 'allow' && namesServer(rule.app, app));
}

function narrowness({ agent, app }: Rule): number {
  return (agent === undefined ? 0 : 2) + (app === undefined ? 0 : 1);
}

function isSameGrant(a: Grant, b: Grant): boolean {
  return a.agent === b.agent && a.tool === b.tool && a.effect === b.effect && a.app === b.app;
}
