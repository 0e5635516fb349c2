import { Plus, X } from 'lucide-react';
import { callTool, invoke } from '../../host.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Badge } from '../../ui/labels.tsx';
import { attempt } from '../../ui/toasts.ts';
import { type Tab, titleOf } from './tab.ts';

interface TabsProps {
  tabs: Tab[];
  shown: Tab | undefined;
  onNewTab: (isNewTab: boolean) => void;
}

function reveal(element: HTMLElement | null): void {
  element?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
}

export function Tabs({ tabs, shown, onNewTab }: TabsProps) {
  const show = ({ pageId }: Tab): void => {
    onNewTab(false);
    attempt(invoke('browser.show', pageId));
  };
  return (
    <>
      <ul className="browser-tabs" aria-label="Tabs">
        {tabs.map((tab) => (
          <li key={tab.pageId} ref={tab === shown ? reveal : undefined} data-state={tab.state}>
            <button type="button" aria-current={tab === shown} title={tab.url} onClick={() => show(tab)}>
              <Badge tone={tab.takenOver ? 'warn' : tab.agent === undefined ? 'neutral' : 'accent'}>
                {tab.agent ?? 'You'}
              </Badge>
              <span className="truncate">{titleOf(tab)}</span>
            </button>
            <IconButton
              icon={X}
              label={`Close ${titleOf(tab)}`}
              onClick={() => attempt(callTool('browser', 'close_page', { pageId: tab.pageId }))}
            />
          </li>
        ))}
      </ul>
      <IconButton icon={Plus} label="New tab" onClick={() => onNewTab(true)} />
    </>
  );
}
