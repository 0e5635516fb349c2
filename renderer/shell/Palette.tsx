import { Command } from 'cmdk';
import { Dialog } from '../ui/Dialog.tsx';
import { run, useCommands, useShortcuts, type WindowCommand } from './commands.ts';
import { keyLabel } from './keys.ts';
import { setPaletteOpen, useNavigation } from './navigation.ts';

const close = (): void => setPaletteOpen(false);

function choose(command: WindowCommand): void {
  close();
  // The command runs after the dialog has closed, because nothing behind a modal can take the
  // focus.
  setTimeout(() => run(command));
}

export function Palette() {
  const commands = useCommands();
  const isOpen = useNavigation(({ isPaletteOpen }) => isPaletteOpen);
  useShortcuts(commands);
  if (!isOpen) return null;

  const listed = commands.filter(({ id }) => id !== 'palette');
  return (
    <Dialog label="Command palette" onClose={close}>
      <Command className="palette" label="Command" loop vimBindings={false}>
        <Command.Input placeholder="Type a command" data-autofocus />
        <Command.List label="Commands">
          <Command.Empty className="muted padded">No command matches.</Command.Empty>
          {[...new Set(listed.map(({ group }) => group))].map((name) => (
            <Command.Group key={name} heading={<span className="eyebrow">{name}</span>}>
              {listed
                .filter(({ group }) => group === name)
                .map((command) => (
                  <Command.Item
                    key={command.id}
                    className="row"
                    value={command.title}
                    onSelect={() => choose(command)}
                  >
                    <command.icon />
                    <span className="truncate grow">{command.title}</span>
                    {command.key && <kbd>{keyLabel(command.key)}</kbd>}
                  </Command.Item>
                ))}
            </Command.Group>
          ))}
        </Command.List>
      </Command>
    </Dialog>
  );
}
