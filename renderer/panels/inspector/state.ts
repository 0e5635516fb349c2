import { create } from 'zustand';
import type { FeedValue } from '../../host.ts';
import type { Trail } from './trail.ts';

export type View = 'components' | 'stores' | 'patches';
export type Session = FeedValue<'apps.sessions'>[number];

export interface Selection {
  /** A component's id means something only in its own session. */
  sessionId: string;
  componentId: string;
  /** The element that was picked in it. */
  ref?: string;
  trail?: Trail;
}

interface InspectorState {
  /** The app that the person has worked in. */
  app?: Session;
  view: View;
  selection?: Selection;
  storeId?: string;
  collapsed: ReadonlySet<string>;
  /** The person's last write, which can be undone from the Inspector. */
  edit?: { callId: string; path: string; sessionId: string };
}

export const useInspector = create<InspectorState>(() => ({ view: 'components', collapsed: new Set() }));

/** The session itself, or the one that took its place when its page reloaded. */
export function currentOf(app: Session | undefined, sessions: Session[]): Session | undefined {
  const homeOf = ({ pageId, tabId, parentSessionId, origin, appName }: Session): string =>
    pageId ?? (tabId === undefined ? `${origin} ${appName}` : `${tabId} ${parentSessionId ? origin : ''}`);
  if (!app) return undefined;
  return (
    sessions.find(({ sessionId }) => sessionId === app.sessionId) ??
    sessions.findLast((session) => homeOf(session) === homeOf(app))
  );
}

export function setCollapsed(id: string, isCollapsed: boolean): void {
  const collapsed = new Set(useInspector.getState().collapsed);
  if (isCollapsed) collapsed.add(id);
  else collapsed.delete(id);
  useInspector.setState({ collapsed });
}

export async function noteEdit(sessionId: string, path: string, writing: Promise<string>): Promise<void> {
  useInspector.setState({ edit: { callId: await writing, path, sessionId } });
}
