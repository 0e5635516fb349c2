import './settings.css';
import { FolderOpen } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import type { Config } from '../../../services/core/settings/config-schema.ts';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Segmented } from '../../ui/fields.tsx';
import { Badge, Notice } from '../../ui/labels.tsx';
import { Page, Section } from '../../ui/layout.tsx';
import { attempt, describeError, toast } from '../../ui/toasts.ts';
import { type Field, SECTIONS } from './fields.ts';
import { parseSeconds, parseWholeNumber } from './numbers.ts';

const THEMES = [
  { value: 'system', label: 'System' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

interface TextSettingProps {
  label: string;
  saved: string;
  isWide: boolean;
  onSave: (text: string) => void;
}

/** Saves on Enter, on blur, and when the panel closes. If the host refuses the value, the saved one is shown again. */
function TextSetting({ label, saved, isWide, onSave }: TextSettingProps) {
  const [draft, setDraft] = useState<string>();
  const commit = (): void => {
    if (draft !== undefined && draft !== saved) onSave(draft.trim());
    setDraft(undefined);
  };
  // A field that leaves the page gets no blur event.
  const commitLatest = useEffectEvent(commit);
  useEffect(() => () => commitLatest(), []);
  return (
    <input
      className={isWide ? 'wide-setting' : 'number-setting'}
      aria-label={label}
      value={draft ?? saved}
      onChange={(event) => setDraft(event.target.value)}
      onBlur={commit}
      onKeyDown={({ key }) => {
        if (key === 'Enter') commit();
        if (key === 'Escape') setDraft(undefined);
      }}
    />
  );
}

function Control({ field, values }: { field: Field; values: Config }) {
  const { label } = field;
  const save = (value: unknown): void => attempt(invoke('settings.save', field.key, value));
  // An emptied field goes back to its default.
  const text = (saved: string, parse: (typed: string) => unknown, isWide = false) => (
    <TextSetting
      label={label}
      saved={saved}
      isWide={isWide}
      onSave={(typed) => {
        try {
          save(typed ? parse(typed) : undefined);
        } catch (error) {
          toast(describeError(error), 'danger');
        }
      }}
    />
  );

  switch (field.kind) {
    case 'theme':
      return <Segmented label={label} choices={THEMES} value={values.theme} onChange={save} />;
    case 'switch':
      return (
        <input
          type="checkbox"
          role="switch"
          aria-label={label}
          checked={values[field.key]}
          onChange={(event) => save(event.target.checked)}
        />
      );
    case 'number':
      return text(String(values[field.key]), parseWholeNumber);
    case 'seconds':
      return text(String(values[field.key] / 1000), parseSeconds);
    case 'text':
      return text(values[field.key] ?? '', String, true);
    case 'list':
      return text(values[field.key].join(', '), (typed) => typed.split(/[\s,]+/).filter(Boolean), true);
  }
}

export function SettingsPanel() {
  const settings = useFeed('settings.view');
  const about = useFeed('desktop.about');
  if (!settings) return null;

  return (
    <Page title="Settings">
      {about?.notices.map(({ problem, remedy }) => (
        <Notice key={problem} tone="warn">
          {problem} {remedy}
        </Notice>
      ))}
      {Object.entries(SECTIONS).map(([title, fields]) => (
        <Section key={title} title={title}>
          <ul className="card rows">
            {fields.map((field) => (
              <li key={field.key}>
                <div className="grow">
                  {field.label}
                  <div className="muted">{field.note}</div>
                </div>
                {settings.fromFlags.includes(field.key) && <Badge>set by a flag</Badge>}
                <fieldset className="row setting" disabled={settings.fromFlags.includes(field.key)}>
                  <Control field={field} values={settings.values} />
                </fieldset>
              </li>
            ))}
          </ul>
        </Section>
      ))}
      <div className="row">
        <p className="muted prose grow">
          Sightline {about?.version}. These settings, and those of models and storage, are in{' '}
          <code>{settings.path}</code>
        </p>
        <Button icon={FolderOpen} onClick={() => attempt(invoke('settings.openHome'))}>
          Open folder
        </Button>
      </div>
    </Page>
  );
}
