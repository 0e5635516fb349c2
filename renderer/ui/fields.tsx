import { Search } from 'lucide-react';
import { useId } from 'react';
import type { Tone } from './labels.tsx';

interface FieldProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

export interface Choice<Value> {
  value: Value;
  label: string;
  tone?: Tone;
}

type ChoiceProps<Value> = FieldProps<Value> & { choices: readonly Choice<Value>[] };

/** The slash key focuses the first SearchField in the open panel. */
export function SearchField({ label, value, onChange }: FieldProps<string>) {
  return (
    <div className="search-field">
      <Search />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        value={value}
        onChange={(event) => onChange(event.target.value)}
      />
    </div>
  );
}

export function Select<Value extends string>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
      {choices.map((choice) => (
        <option key={choice.value} value={choice.value}>
          {choice.label}
        </option>
      ))}
    </select>
  );
}

export function Segmented<Value extends string>({ label, value, choices, onChange }: ChoiceProps<Value>) {
  const name = useId();
  return (
    <div className="segmented" role="radiogroup" aria-label={label}>
      {choices.map((choice) => (
        <label key={choice.value} data-tone={choice.tone}>
          <input
            type="radio"
            name={name}
            checked={choice.value === value}
            onChange={() => onChange(choice.value)}
          />
          {choice.label}
        </label>
      ))}
    </div>
  );
}
