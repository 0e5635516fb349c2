import { ArrowLeft, ArrowRight, Bug, RotateCw } from 'lucide-react';
import { useState } from 'react';
import { callTool, invoke } from '../../host.ts';
import { IconButton } from '../../ui/Button.tsx';
import { attempt } from '../../ui/toasts.ts';
import type { Tab } from './tab.ts';

const MOVES = [
  { action: 'back', label: 'Back', icon: ArrowLeft },
  { action: 'forward', label: 'Forward', icon: ArrowRight },
  { action: 'reload', label: 'Reload', icon: RotateCw },
] as const;

interface AddressBarProps {
  tab: Tab | undefined;
  isNewTab: boolean;
  onOpened: () => void;
}

export function AddressBar({ tab, isNewTab, onOpened }: AddressBarProps) {
  const [draft, setDraft] = useState<string>();
  const pageId = tab?.pageId;
  const go = (url: string): void => {
    if (tab) {
      attempt(callTool('browser', 'navigate_page', { pageId, url }));
      setDraft(undefined);
    } else attempt(callTool('browser', 'open_page', { url }).then(onOpened));
  };

  return (
    <div className="toolbar">
      {MOVES.map(({ action, ...button }) => (
        <IconButton
          key={action}
          {...button}
          disabled={!tab}
          onClick={() => attempt(callTool('browser', 'navigate_page', { pageId, action }))}
        />
      ))}
      <input
        className="browser-address"
        aria-label="Address"
        placeholder="localhost:5173"
        spellCheck={false}
        autoFocus={isNewTab}
        value={draft ?? tab?.url ?? ''}
        onFocus={(event) => event.target.select()}
        onBlur={() => tab && setDraft(undefined)}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={({ key, currentTarget }) => {
          if (key === 'Enter' && currentTarget.value.trim()) go(currentTarget.value);
          if (key === 'Escape') setDraft(undefined);
        }}
      />
      {tab && <TabControls tab={tab} />}
    </div>
  );
}

function TabControls({ tab: { pageId, hotPatching } }: { tab: Tab }) {
  return (
    <>
      <label className="row" title="Lets agents patch this page's code. Each patch still needs approval.">
        <input
          type="checkbox"
          checked={hotPatching}
          onChange={(event) => attempt(invoke('browser.setHotPatching', pageId, event.target.checked))}
        />
        Hot patching
      </label>
      <IconButton
        icon={Bug}
        label="DevTools"
        onClick={() => attempt(invoke('browser.openDevTools', pageId))}
      />
    </>
  );
}
