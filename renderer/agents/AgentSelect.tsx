import { useFeed } from '../host.ts';
import { Select } from '../ui/fields.tsx';

interface AgentSelectProps {
  /** Undefined means all agents. */
  value?: string;
  /** Names to offer beside those of this run. */
  others?: string[];
  onChange: (name?: string) => void;
}

export function AgentSelect({ value, others = [], onChange }: AgentSelectProps) {
  const known = [...(useFeed('agents.list') ?? []).map(({ name }) => name), ...others];
  const names = [...new Set(value === undefined ? known : [...known, value])];
  const choices = [
    { value: '', label: 'All agents' },
    ...names.map((name) => ({ value: name, label: name })),
  ];
  return (
    <Select
      label="Agent"
      choices={choices}
      value={value ?? ''}
      onChange={(name) => onChange(name || undefined)}
    />
  );
}
