import { create } from 'zustand';
import type { Aim } from '../../../electron/pointing/aim.ts';
import { invoke, type Returned, useFeed } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { withPicker } from './picking.ts';

export type Draft = NonNullable<Returned<'notes.draft'>>;

interface NoteState {
  /** The app outside Sightline's browser that the person has chosen to point in. */
  outsideId?: string;
  draft?: Draft;
  /** The words outlast a second pick and a change of panel. */
  text: string;
}

export const useNote = create<NoteState>(() => ({ text: '' }));

/** The pages that can be pointed in: the shown tab, and the apps in the developer's own browser. */
export function useAims() {
  const tabs = useFeed('browser.tabs') ?? [];
  const tab = tabs.find(({ isShown }) => isShown);
  const outside = (useFeed('apps.sessions') ?? []).filter(
    ({ pageId, tabId, framework }) =>
      pageId === undefined && framework !== 'neo' && !tabs.some((each) => each.pageId === tabId),
  );
  const outsideId = useNote((state) => state.outsideId);
  const app = outside.find(({ sessionId }) => sessionId === outsideId) ?? (tab ? undefined : outside.at(-1));
  const chosen: Aim | undefined = app ? { sessionId: app.sessionId } : tab && { pageId: tab.pageId };
  return { hasTab: tab !== undefined, outside, chosen };
}

export async function pointAndTell(aim: Aim | undefined): Promise<void> {
  if (!aim) throw new Error('There is no page to point at. Open your app in the Browser panel.');
  useNote.setState({ draft: undefined });
  const draft = await withPicker({ purpose: 'note', aim }, () => {
    showPanel('browser');
    return invoke('notes.draft');
  });
  if (!draft) return;
  useNote.setState({ draft });
  showPanel('browser');
}
