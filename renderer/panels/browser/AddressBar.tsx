import { ArrowLeft, ArrowRight, Bug, RotateCw } from 'lucide-react';
import { useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { callTool, invoke } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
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

export function focusAddress(): void {
  flushSync(() => showPanel('browser'));
  document.querySelector<HTMLElement>('.browser-address')?.focus();
}

export function AddressBar({ tab, isNewTab, onOpened }: AddressBarProps) {
  const [draft, setDraft] = useState<string>();
  const pageId = tab?.pageId;
  const isOpening = useRef(false);
  // The tab is there before its address answers, so another address goes to the same tab.
  const open = async (url: string): Promise<void> => {
    if (isOpening.current) return;
    isOpening.current = true;
    const opened = await invoke('browser.openFor', url).catch((error: unknown) => {
      isOpening.current = false;
      throw error;
    });
    onOpened();
    await callTool('browser', 'navigate_page', { pageId: opened, url });
  };
  const go = (url: string): void => {
    if (tab) {
      attempt(callTool('browser', 'navigate_page', { pageId, url }));
      setDraft(undefined);
    } else attempt(open(url));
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
