import { create } from 'zustand';

export type View = 'components' | 'stores' | 'patches';

interface InspectorState {
  sessionId?: string;
  view: View;
  componentId?: string;
  storeId?: string;
  collapsed: ReadonlySet<string>;
  /**
   * This is kept while the panel is closed, because the page to pick from may be in the Browser
   * panel.
   */
  isPicking: boolean;
}

export const useInspector = create<InspectorState>(() => ({
  view: 'components',
  collapsed: new Set(),
  isPicking: false,
}));

export function setCollapsed(id: string, isCollapsed: boolean): void {
  const collapsed = new Set(useInspector.getState().collapsed);
  if (isCollapsed) collapsed.add(id);
  else collapsed.delete(id);
  useInspector.setState({ collapsed });
}
