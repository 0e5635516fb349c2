import { MousePointerClick } from 'lucide-react';
import { invoke } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { useInspector } from './state.ts';

async function pick(sessionId: string, isInBrowserPanel: boolean): Promise<void> {
  useInspector.setState({ isPicking: true });
  if (isInBrowserPanel) showPanel('browser');
  toast('Click an element in the page. Escape there cancels.');
  const { componentId } = await invoke('inspector.pick', sessionId).finally(() =>
    useInspector.setState({ isPicking: false }),
  );
  if (!componentId) return;
  useInspector.setState({ sessionId, componentId, view: 'components', collapsed: new Set() });
  showPanel('inspector');
}

export function PickButton({ sessionId, pageId }: { sessionId: string; pageId?: string }) {
  const isPicking = useInspector((state) => state.isPicking);
  return (
    <Button
      icon={MousePointerClick}
      variant={isPicking ? 'primary' : 'plain'}
      title="Agents read the picked element with get_selection"
      onClick={() =>
        attempt(isPicking ? invoke('inspector.cancelPick', sessionId) : pick(sessionId, Boolean(pageId)))
      }
    >
      {isPicking ? 'Stop picking' : 'Pick element'}
    </Button>
  );
}
