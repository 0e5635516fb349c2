import { useFeed } from '../host.ts';
import { Select } from '../ui/fields.tsx';

/** An undefined `value` means all agents. */
export function AgentSelect({ value, onChange }: { value?: string; onChange: (name?: string) => void }) {
  const known = (useFeed('agents.list') ?? []).map(({ name }) => name);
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
