import { useNavigate } from '@tanstack/react-router';
import { Plus, Rows3 } from 'lucide-react';
import { useHotkey } from '../hooks/useHotkey.js';
import { PAGES } from '../lib/navigation.js';
import { usePalette } from '../stores/palette.js';
import { usePreferences } from '../stores/preferences.js';
import {
  CommandDialog,
  CommandEmpty,
  CommandGroup,
  CommandInput,
  CommandItem,
  CommandList,
} from './ui/command.jsx';

export function CommandPalette() {
  const { open, setOpen, toggle } = usePalette();
  const compact = usePreferences((state) => state.compact);
  const setCompact = usePreferences((state) => state.setCompact);
  const navigate = useNavigate();
  useHotkey('k', toggle);

  function run(command) {
    setOpen(false);
    command();
  }

  return (
    <CommandDialog
      title="Command palette"
      description="Search for a page or an action."
      open={open}
      onOpenChange={setOpen}
    >
      <CommandInput placeholder="Type a command or search…" />
      <CommandList>
        <CommandEmpty>No results found.</CommandEmpty>
        <CommandGroup heading="Actions">
          <CommandItem onSelect={() => run(() => navigate({ to: '/products/new' }))}>
            <Plus /> Create a product
          </CommandItem>
          <CommandItem onSelect={() => run(() => setCompact(!compact))}>
            <Rows3 /> Toggle compact tables
          </CommandItem>
        </CommandGroup>
        <CommandGroup heading="Go to">
          {PAGES.map(({ to, label, icon: Icon }) => (
            <CommandItem key={to} onSelect={() => run(() => navigate({ to }))}>
              <Icon /> {label}
            </CommandItem>
          ))}
        </CommandGroup>
      </CommandList>
    </CommandDialog>
  );
}
