import { Plus, X } from 'lucide-react';
import { useState } from 'react';
import type { Rule } from '../../../services/core/settings/policy-settings.ts';
import { AgentSelect } from '../../agents/AgentSelect.tsx';
import { invoke, useFeed } from '../../host.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Segmented, Select } from '../../ui/fields.tsx';
import { EffectBadge } from '../../ui/labels.tsx';
import { Section } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { EFFECTS, VERDICTS } from './labels.ts';

const isNarrow = ({ agent, app }: Rule): boolean => (agent ?? app) !== undefined;

function NewRule() {
  const [rule, setRule] = useState<Rule>({ effect: 'write', verdict: 'ask' });
  const apps = useFeed('policy.apps') ?? [];
  const choicesOf = <Value extends string>(values: Value[]) =>
    values.map((value) => ({ value, label: value }));
  return (
    <li className="wrap" aria-label="New rule">
      <Select
        label="Effect"
        choices={choicesOf(EFFECTS)}
        value={rule.effect}
        onChange={(effect) => setRule({ ...rule, effect })}
      />
      <AgentSelect value={rule.agent} onChange={(agent) => setRule({ ...rule, agent })} />
      <Select
        label="App"
        choices={[{ value: '', label: 'All apps' }, ...choicesOf(apps)]}
        value={rule.app ?? ''}
        onChange={(app) => setRule({ ...rule, app: app || undefined })}
      />
      <Select
        label="Verdict"
        choices={VERDICTS}
        value={rule.verdict}
        onChange={(verdict) => setRule({ ...rule, verdict })}
      />
      <span className="grow" />
      <Button icon={Plus} disabled={!isNarrow(rule)} onClick={() => attempt(invoke('policy.setRule', rule))}>
        Add rule
      </Button>
    </li>
  );
}

export function Rules({ rules }: { rules: Rule[] }) {
  // Rules are sorted here, because the host moves a changed rule to the end, away from the pointer.
  const described = rules
    .filter(isNarrow)
    .map((rule) => ({ rule, scope: `${rule.agent ?? 'All agents'} on ${rule.app ?? 'all apps'}` }))
    .sort((a, b) => `${a.scope} ${a.rule.effect}`.localeCompare(`${b.scope} ${b.rule.effect}`));
  return (
    <Section title="Rules" note="For one agent, one app or both. The narrowest rule wins.">
      <ul className="card rows">
        {described.map(({ rule, scope }) => (
          <li key={`${scope} ${rule.effect}`}>
            <span className="effect-column">
              <EffectBadge effect={rule.effect} />
            </span>
            <span className="truncate grow">{scope}</span>
            <Segmented
              label={`${rule.effect} for ${scope}`}
              choices={VERDICTS}
              value={rule.verdict}
              onChange={(verdict) => attempt(invoke('policy.setRule', { ...rule, verdict }))}
            />
            <IconButton
              icon={X}
              label="Remove rule"
              onClick={() => attempt(invoke('policy.setRule', { ...rule, verdict: undefined }))}
            />
          </li>
        ))}
        <NewRule />
      </ul>
    </Section>
  );
}
