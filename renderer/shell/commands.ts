import {
  Command,
  FlaskConical,
  Link,
  type LucideIcon,
  MessageSquarePlus,
  Pause,
  Play,
  ShieldCheck,
  ShieldHalf,
  SunMoon,
  Undo2,
  Unplug,
} from 'lucide-react';
import { useEffect, useEffectEvent } from 'react';
import type { Preset } from '../../services/core/settings/policy-settings.ts';
import { openTestExport, undoAllBy } from '../agents/actions.ts';
import { focusRequest } from '../approvals/RequestCard.tsx';
import { invoke, useFeed, watch } from '../host.ts';
import { focusAddress } from '../panels/browser/AddressBar.tsx';
import { pointAndTell, useAims } from '../panels/browser/notes.ts';
import { PANELS, panelKey } from '../panels/index.ts';
import { choosePreset } from '../panels/policy/choose-preset.ts';
import { PRESET_LABELS } from '../panels/policy/labels.ts';
import { attempt } from '../ui/toasts.ts';
import { hasModifier } from './keys.ts';
import { setPaletteOpen, showPanel } from './navigation.ts';

export interface WindowCommand {
  id: string;
  group: string;
  title: string;
  icon: LucideIcon;
  /** Pressed with Command or Control. */
  key?: string;
  run: () => unknown;
}

type Ungrouped = Omit<WindowCommand, 'group'>;

export function run(command: WindowCommand): void {
  attempt(Promise.resolve(command.run()));
}

/**
 * Lists the commands of the palette and the shortcuts. Approving is left out, because a request
 * must be read first.
 */
export function useCommands(): WindowCommand[] {
  const agents = useFeed('agents.list') ?? [];
  const allPaused = useFeed('agents.allPaused') ?? false;
  const { chosen } = useAims();
  const inGroup = (group: string, commands: Ungrouped[]) =>
    commands.map((command) => ({ ...command, group }));

  return [
    ...inGroup('Go to', [
      ...PANELS.map(({ id, title, icon }) => ({
        id,
        title,
        icon,
        key: panelKey(id),
        run: () => showPanel(id),
      })),
      { id: 'review', title: 'Review the waiting request', icon: ShieldCheck, key: 'j', run: focusRequest },
      { id: 'palette', title: 'Command palette', icon: Command, key: 'k', run: () => setPaletteOpen(true) },
    ]),
    ...inGroup('Browser', [
      {
        id: 'point',
        title: 'Point and tell',
        icon: MessageSquarePlus,
        key: 'e',
        run: () => pointAndTell(chosen),
      },
      { id: 'address', title: 'Enter an address', icon: Link, key: 'l', run: focusAddress },
    ]),
    ...inGroup('Agents', [
      {
        id: 'pause-all',
        title: allPaused ? 'Resume all agents' : 'Pause all agents',
        icon: allPaused ? Play : Pause,
        key: '.',
        run: () => invoke('agents.setAllPaused', !allPaused),
      },
      ...agents.flatMap(({ name, paused }): Ungrouped[] => [
        {
          id: `pause ${name}`,
          title: `${paused ? 'Resume' : 'Pause'} ${name}`,
          icon: paused ? Play : Pause,
          run: () => invoke('agents.setPaused', name, !paused),
        },
        { id: `undo ${name}`, title: `Undo all by ${name}`, icon: Undo2, run: () => undoAllBy(name) },
        {
          id: `export ${name}`,
          title: `Export a test from ${name}`,
          icon: FlaskConical,
          run: () => openTestExport({ agent: name }),
        },
        {
          id: `disconnect ${name}`,
          title: `Disconnect ${name}`,
          icon: Unplug,
          run: () => invoke('agents.disconnect', name),
        },
      ]),
    ]),
    ...inGroup('Settings', [
      ...Object.entries(PRESET_LABELS).map(([preset, { title }]) => ({
        id: `preset ${preset}`,
        title: `Use the preset ${title}`,
        icon: ShieldHalf,
        run: () => choosePreset(preset as Preset),
      })),
      ...['light', 'dark', 'system'].map((theme) => ({
        id: `theme ${theme}`,
        title: `Use the ${theme} theme`,
        icon: SunMoon,
        run: () => invoke('settings.save', 'theme', theme),
      })),
    ]),
  ];
}

function isTyping(target: EventTarget | null): boolean {
  return (
    target instanceof Element && target.matches('textarea, select, input:not([type=radio], [type=checkbox])')
  );
}

export function useShortcuts(commands: WindowCommand[]): void {
  const runMatching = useEffectEvent((matches: (command: WindowCommand) => boolean): boolean => {
    const command = commands.find(matches);
    if (command) run(command);
    return command !== undefined;
  });

  useEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      if (hasModifier(event)) {
        if (!event.repeat && runMatching(({ key }) => key === event.key.toLowerCase()))
          event.preventDefault();
      } else if (event.key === '/' && !isTyping(event.target)) {
        event.preventDefault();
        document.querySelector<HTMLElement>('main [type=search]')?.focus();
      }
    };
    document.addEventListener('keydown', onKeyDown);
    const stop = watch('desktop.commands', (chosen) => runMatching(({ id }) => id === chosen));
    const stopKeys = watch('browser.keys', (pressed) => {
      if ('shortcut' in pressed) runMatching(({ key }) => key === pressed.shortcut);
    });
    return () => {
      stopKeys();
      document.removeEventListener('keydown', onKeyDown);
      stop();
    };
  }, []);
}
