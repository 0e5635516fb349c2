import * as Dialog from '@radix-ui/react-dialog';
import * as Radix from '@radix-ui/react-select';
import { Command } from 'cmdk';
import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import Select from 'react-select';
import AsyncSelect from 'react-select/async';

const LANGUAGES = ['Elm', 'Go', 'JavaScript', 'Java', 'Rust'];
const OPTIONS = LANGUAGES.map((label) => ({ label, value: label, isDisabled: label === 'Elm' }));

const keep = (name) => (chosen) =>
  (window.held[name] = [chosen]
    .flat()
    .map((one) => one.value ?? one)
    .join());

const search = (text) =>
  new Promise((resolve) =>
    setTimeout(
      resolve,
      200,
      OPTIONS.filter(({ label }) => label.includes(text)),
    ),
  );

function Choosers() {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Select aria-label="Searchable" options={OPTIONS} onChange={keep('Searchable')} />
      <Select
        aria-label="Fixed"
        options={OPTIONS}
        onChange={keep('Fixed')}
        isSearchable={false}
        menuPortalTarget={document.body}
      />
      <Select aria-label="Several" options={OPTIONS} onChange={keep('Several')} isMulti />
      <Select aria-label="Stuck" options={OPTIONS} value={OPTIONS[1]} />
      <AsyncSelect aria-label="Late" loadOptions={search} onChange={keep('Late')} />
      <Radix.Root onValueChange={keep('Radix')}>
        <Radix.Trigger aria-label="Radix">
          <Radix.Value placeholder="None" />
        </Radix.Trigger>
        <Radix.Portal>
          <Radix.Content>
            <Radix.Viewport>
              {LANGUAGES.map((name) => (
                <Radix.Item key={name} value={name}>
                  <Radix.ItemText>{name}</Radix.ItemText>
                </Radix.Item>
              ))}
            </Radix.Viewport>
          </Radix.Content>
        </Radix.Portal>
      </Radix.Root>
      <Command label="Palette">
        <Command.Input />
        <Command.List>
          {LANGUAGES.map((name) => (
            <Command.Item key={name} value={name} onSelect={keep('Palette')}>
              {name} <kbd>F1</kbd>
            </Command.Item>
          ))}
        </Command.List>
      </Command>
      <Dialog.Root open={isOpen} onOpenChange={setOpen}>
        <Dialog.Trigger>Settings</Dialog.Trigger>
        <Dialog.Content aria-describedby={undefined}>
          <Dialog.Title>Preferences</Dialog.Title>
          <Select aria-label="Inner" options={OPTIONS} />
        </Dialog.Content>
      </Dialog.Root>
    </>
  );
}

export const mount = (root) => createRoot(root).render(<Choosers />);
