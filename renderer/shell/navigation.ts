import { create } from 'zustand';

export const useNavigation = create(() => ({ panel: 'overview', isPaletteOpen: false }));

export function showPanel(panel: string): void {
  useNavigation.setState({ panel });
}

export function setPaletteOpen(isPaletteOpen: boolean): void {
  useNavigation.setState({ isPaletteOpen });
}
