import { Hand, Undo2 } from 'lucide-react';
import { useState } from 'react';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Select } from '../../ui/fields.tsx';
import { attempt } from '../../ui/toasts.ts';
import { type Tab, titleOf } from './tab.ts';

/** Shows who owns a tab, and lets the user change that. */
export function OwnerBar({ tab }: { tab: Tab }) {
  const { pageId, agent, takenOver } = tab;
  const others = (useFeed('agents.list') ?? []).filter(({ name }) => name !== agent);
  const [recipient, setRecipient] = useState<string>();
  return (
    <div className="toolbar browser-owner">
      <span className="truncate muted">
        {agent === undefined ? 'This tab is yours. No agent can read it.' : `This tab belongs to ${agent}.`}
      </span>
      {others.length > 0 && (
        <Select
          label="Hand this tab to an agent"
          value=""
          choices={[
            { value: '', label: 'Hand to…' },
            ...others.map(({ name }) => ({ value: name, label: name })),
          ]}
          onChange={setRecipient}
        />
      )}
      {agent !== undefined && (
        <>
          <Button
            icon={Hand}
            variant={takenOver ? 'primary' : 'plain'}
            title={
              takenOver
                ? `Lets ${agent} act here again.`
                : `Stops ${agent} from acting here. It can still read.`
            }
            onClick={() => attempt(invoke('browser.setTakenOver', pageId, !takenOver))}
          >
            {takenOver ? 'Hand back' : 'Take over'}
          </Button>
          <Button
            icon={Undo2}
            title={`Makes this tab yours. ${agent} can then neither read it nor act in it.`}
            onClick={() => attempt(invoke('browser.takeBack', pageId))}
          >
            Take back
          </Button>
        </>
      )}
      {recipient && (
        <ConfirmHandOver tab={tab} recipient={recipient} onClose={() => setRecipient(undefined)} />
      )}
    </div>
  );
}

interface ConfirmHandOverProps {
  tab: Tab;
  recipient: string;
  onClose: () => void;
}

function ConfirmHandOver({ tab, recipient, onClose }: ConfirmHandOverProps) {
  const { pageId, url, agent, cookiesOf, groupSize } = tab;
  const handOver = (): void => {
    onClose();
    attempt(invoke('browser.handTo', pageId, recipient));
  };
  const signIns =
    cookiesOf === undefined
      ? 'The tab keeps your cookies, so it is signed in as you on every site that you have signed in to here.'
      : `The tab keeps the cookies of ${cookiesOf}, and its sign-ins with them.`;
  return (
    <Dialog label="Hand over this tab" onClose={onClose}>
      <div className="stack padded">
        <h2>Hand this tab to {recipient}?</h2>
        <div>
          <div className="truncate">{titleOf(tab)}</div>
          <div className="truncate muted">{url}</div>
        </div>
        <p>
          {recipient} can read it and act in it until you take it back. {signIns}
        </p>
        {agent !== undefined && (
          <p>
            {agent} loses it{groupSize > 1 && '. Popups and the tab that opened them change hands together'}.
          </p>
        )}
        <div className="row">
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" onClick={handOver}>
            Hand over
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
