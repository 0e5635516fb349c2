import {
  Activity,
  BookOpen,
  Brain,
  Cable,
  Globe,
  History,
  LayoutDashboard,
  ListTree,
  type LucideIcon,
  Settings,
  ShieldHalf,
  SquareTerminal,
} from 'lucide-react';
import type { ComponentType } from 'react';
import { ActivityPanel } from './activity/ActivityPanel.tsx';
import { BrowserPanel } from './browser/BrowserPanel.tsx';
import { ConnectPanel } from './connect/ConnectPanel.tsx';
import { ConsolePanel } from './console/ConsolePanel.tsx';
import { InspectorPanel } from './inspector/InspectorPanel.tsx';
import { KnowledgePanel } from './knowledge/KnowledgePanel.tsx';
import { MemoryPanel } from './memory/MemoryPanel.tsx';
import { OverviewPanel } from './overview/OverviewPanel.tsx';
import { PolicyPanel } from './policy/PolicyPanel.tsx';
import { SettingsPanel } from './settings/SettingsPanel.tsx';
import { TimelinePanel } from './timeline/TimelinePanel.tsx';

export interface PanelEntry {
  id: string;
  title: string;
  group: 'Watch' | 'Explore' | 'Set up';
  icon: LucideIcon;
  /** The view is mounted only while its panel is open, so lasting state belongs in a store. */
  view: ComponentType;
}

/** In the order of the sidebar. */
export const PANELS: [PanelEntry, ...PanelEntry[]] = [
  { id: 'overview', title: 'Overview', group: 'Watch', icon: LayoutDashboard, view: OverviewPanel },
  { id: 'activity', title: 'Activity', group: 'Watch', icon: Activity, view: ActivityPanel },
  { id: 'console', title: 'Console', group: 'Watch', icon: SquareTerminal, view: ConsolePanel },
  { id: 'timeline', title: 'Timeline', group: 'Watch', icon: History, view: TimelinePanel },
  { id: 'browser', title: 'Browser', group: 'Explore', icon: Globe, view: BrowserPanel },
  { id: 'inspector', title: 'Inspector', group: 'Explore', icon: ListTree, view: InspectorPanel },
  { id: 'knowledge', title: 'Knowledge', group: 'Explore', icon: BookOpen, view: KnowledgePanel },
  { id: 'memory', title: 'Memory', group: 'Explore', icon: Brain, view: MemoryPanel },
  { id: 'connect', title: 'Connect', group: 'Set up', icon: Cable, view: ConnectPanel },
  { id: 'policy', title: 'Policy', group: 'Set up', icon: ShieldHalf, view: PolicyPanel },
  { id: 'settings', title: 'Settings', group: 'Set up', icon: Settings, view: SettingsPanel },
];

/** The key that opens a panel, with Command or Control. */
export function panelKey(id: string): string | undefined {
  if (id === 'settings') return ',';
  const place = PANELS.findIndex((panel) => panel.id === id) + 1;
  return place <= 9 ? String(place) : undefined;
}
