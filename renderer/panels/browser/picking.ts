import { create } from 'zustand';
import type { Aim } from '../../../electron/pointing/aim.ts';
import { invoke } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { attempt } from '../../ui/toasts.ts';

export interface Picking {
  purpose: 'note' | 'inspector';
  aim: Aim;
}

/** This outlasts the panels, because the Inspector picks from a page in the Browser panel. */
export const usePicking = create<{ current?: Picking }>(() => ({}));

export const cancelPicking = (): void => attempt(invoke('pointer.cancel'));

/** Runs the picker in a page until `outcome` settles. Escape cancels it, in the window as in the page. */
export async function withPicker<Value>(current: Picking, outcome: () => Promise<Value>): Promise<Value> {
  await invoke('pointer.start', current.aim, current.purpose === 'note');
  usePicking.setState({ current });
  if (current.aim.pageId !== undefined) showPanel('browser');
  const onKeyDown = ({ key }: KeyboardEvent): void => {
    if (key === 'Escape') cancelPicking();
  };
  document.addEventListener('keydown', onKeyDown);
  try {
    return await outcome();
  } finally {
    document.removeEventListener('keydown', onKeyDown);
    if (usePicking.getState().current === current) usePicking.setState({ current: undefined });
  }
}
