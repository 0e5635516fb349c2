import { LayoutDashboard, type LucideIcon } from 'lucide-react';
import type { ComponentType } from 'react';
import { OverviewPanel } from './overview/OverviewPanel.tsx';

export interface PanelEntry {
  id: string;
  title: string;
  group: 'Watch' | 'Explore' | 'Set up';
  icon: LucideIcon;
  /** Mounted only while it is open, so what must last belongs in a store. */
  view: ComponentType;
}

/** In the order of the sidebar. */
export const PANELS: [PanelEntry, ...PanelEntry[]] = [
  { id: 'overview', title: 'Overview', group: 'Watch', icon: LayoutDashboard, view: OverviewPanel },
];
