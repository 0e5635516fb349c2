import { MousePointerClick } from 'lucide-react';
import { invoke } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { IconButton } from '../../ui/Button.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { cancelPicking, usePicking, withPicker } from '../browser/picking.ts';
import { type Session, useInspector } from './state.ts';

async function pick(app: Session): Promise<void> {
  const { sessionId, pageId } = app;
  useInspector.setState({ app });
  const picked = await withPicker({ purpose: 'inspector', aim: { sessionId, pageId } }, () => {
    if (pageId === undefined) toast('Click an element in your browser. Escape cancels.');
    return invoke('inspector.picked', sessionId);
  });
  if (picked)
    useInspector.setState({ selection: { sessionId, ...picked }, view: 'components', collapsed: new Set() });
  // Another pick may have taken this one's place.
  if (!usePicking.getState().current) showPanel('inspector');
}

export function PickButton({ app }: { app: Session }) {
  const isPicking = usePicking(({ current }) => current?.purpose === 'inspector');
  return (
    <IconButton
      icon={MousePointerClick}
      label={isPicking ? 'Stop picking' : 'Pick element'}
      aria-pressed={isPicking}
      onClick={() => (isPicking ? cancelPicking() : attempt(pick(app)))}
    />
  );
}
