import './policy.css';
import type { Preset } from '../../../services/core/settings/policy-settings.ts';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented } from '../../ui/fields.tsx';
import { Badge, EffectBadge, Notice } from '../../ui/labels.tsx';
import { Page, Section } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { Grants, Tokens } from './Access.tsx';
import { Rules } from './Rules.tsx';
import { EFFECT_EXAMPLES, EFFECTS, PRESET_LABELS, VERDICTS } from './labels.ts';

export function PolicyPanel() {
  const policy = useFeed('policy.view');
  if (!policy) return null;
  const { preset, presets, verdicts, fixed, overridden } = policy;

  return (
    <Page title="Policy">
      <Section title="Preset">
        <div className="presets" role="group" aria-label="Preset">
          {Object.entries(PRESET_LABELS).map(([name, { title, text }]) => (
            <button
              key={name}
              type="button"
              className="card"
              aria-pressed={name === preset}
              onClick={() => attempt(invoke('policy.setPreset', name as Preset))}
            >
              <strong>{title}</strong>
              <span className="muted">{text}</span>
            </button>
          ))}
        </div>
      </Section>
      <Section title="Effects" note="Every call has one effect. This is what all agents get, on all apps.">
        <ul className="card rows">
          {EFFECTS.map((effect) => (
            <li key={effect}>
              <span className="effect-column">
                <EffectBadge effect={effect} />
              </span>
              <span className="grow">{EFFECT_EXAMPLES[effect]}</span>
              {fixed.includes(effect) ? (
                <Badge>set by --{verdicts[effect]} or config.json</Badge>
              ) : (
                <Segmented
                  label={effect}
                  choices={VERDICTS}
                  value={verdicts[effect]}
                  onChange={(verdict) =>
                    attempt(
                      invoke('policy.setRule', {
                        effect,
                        verdict: verdict === presets[preset][effect] ? undefined : verdict,
                      }),
                    )
                  }
                />
              )}
            </li>
          ))}
        </ul>
        {overridden.length > 0 && (
          <Notice
            tone="warn"
            actions={
              <Button onClick={() => attempt(invoke('policy.resetToPreset'))}>Reset to the preset</Button>
            }
          >
            Your own choices override {PRESET_LABELS[preset].title}:{' '}
            {overridden.map((effect) => `${verdicts[effect]} ${effect}`).join(', ')}.
          </Notice>
        )}
      </Section>
      <Rules rules={policy.rules} />
      <Grants grants={policy.grants} />
      <Tokens />
    </Page>
  );
}
