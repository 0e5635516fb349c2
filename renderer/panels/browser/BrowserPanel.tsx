import { Globe } from 'lucide-react';
import { useState } from 'react';
import { useFeed } from '../../host.ts';
import { EmptyState } from '../../ui/labels.tsx';
import { Pane } from '../../ui/layout.tsx';
import { AddressBar } from './AddressBar.tsx';
import './browser.css';
import { CertificateNotices } from './CertificateNotices.tsx';
import { Notes } from './Notes.tsx';
import { OwnerBar } from './OwnerBar.tsx';
import { PageArea } from './PageArea.tsx';
import { PageNotices } from './PageNotices.tsx';
import { Tabs } from './Tabs.tsx';
import { usePicking } from './picking.ts';

export function BrowserPanel() {
  const tabs = useFeed('browser.tabs') ?? [];
  const [isNewTab, setNewTab] = useState(false);
  const isPicking = usePicking(({ current }) => current?.aim.pageId !== undefined);
  if (isPicking && isNewTab) setNewTab(false);
  const shown = isNewTab ? undefined : tabs.find(({ isShown }) => isShown);

  return (
    <Pane title="Browser" tools={<Tabs tabs={tabs} shown={shown} onNewTab={setNewTab} />}>
      <AddressBar key={shown?.pageId} tab={shown} isNewTab={isNewTab} onOpened={() => setNewTab(false)} />
      <CertificateNotices />
      {shown ? (
        <>
          <OwnerBar key={shown.pageId} tab={shown} />
          <PageNotices tab={shown} />
          <PageArea />
        </>
      ) : (
        <EmptyState icon={Globe} title={tabs.length > 0 ? 'New tab' : 'No page is open'}>
          Pages that agents open appear here. You can open one too, sign in, and hand it to an agent.
        </EmptyState>
      )}
      <Notes />
    </Pane>
  );
}
