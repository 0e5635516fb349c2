import { useState } from 'react';
import { callTool } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/labels.tsx';
import { attempt } from '../../ui/toasts.ts';
import { SignInPrompt } from './SignInPrompt.tsx';
import type { Tab } from './tab.ts';

/**
 * Shows notices about the current page. They go above it, because nothing can be drawn over its
 * native view.
 */
export function PageNotices({ tab }: { tab: Tab }) {
  const { pageId, state, dialog, blockedUrl, failure, takenOver, agent, cookiesOf, isEmulating } = tab;
  const navigate = (args: { url: string } | { action: 'reload' }) => () =>
    attempt(callTool('browser', 'navigate_page', { pageId, ...args }));
  const trouble =
    state === 'crashed'
      ? 'This page has crashed.'
      : state === 'unresponsive'
        ? 'This page is not responding.'
        : failure && `This page could not be opened (${failure}).`;

  return (
    <div className="browser-notices">
      {takenOver && (
        <Notice tone="warn">
          You have this tab. {agent} can still read it, including what you type, and can act again once you
          hand it back. Take it back to shut {agent} out.
        </Notice>
      )}
      {agent === undefined && cookiesOf !== undefined && (
        <Notice tone="warn">
          This tab shares its cookies with {cookiesOf}, so a sign-in here signs {cookiesOf} in too. Open a new
          tab to keep a sign-in to yourself.
        </Notice>
      )}
      {trouble && (
        <Notice tone="danger" actions={<Button onClick={navigate({ action: 'reload' })}>Reload</Button>}>
          {trouble}
        </Notice>
      )}
      {blockedUrl && (
        <Notice tone="warn" actions={<Button onClick={navigate({ url: blockedUrl })}>Go there</Button>}>
          <div className="truncate">Stopped from leaving loopback for {blockedUrl}</div>
        </Notice>
      )}
      {isEmulating && (
        <Notice
          actions={
            <Button onClick={() => attempt(callTool('browser', 'emulate', { pageId, reset: true }))}>
              Reset
            </Button>
          }
        >
          An agent has changed this page’s viewport, colours, network or permissions.
        </Notice>
      )}
      {dialog?.type === 'authentication' ? (
        <SignInPrompt key={dialog.message} pageId={pageId} message={dialog.message} />
      ) : (
        dialog && (
          <PageDialog
            key={dialog.message}
            pageId={pageId}
            dialog={dialog}
            isPersons={agent === undefined || takenOver}
          />
        )
      )}
    </div>
  );
}

interface PageDialogProps {
  pageId: string;
  dialog: NonNullable<Tab['dialog']>;
  /** A dialog that an agent has caused must not take the keyboard. */
  isPersons: boolean;
}

function PageDialog({ pageId, dialog, isPersons }: PageDialogProps) {
  const [text, setText] = useState(dialog.defaultText ?? '');
  const answer = (accept: boolean) => () =>
    attempt(callTool('browser', 'handle_dialog', { pageId, accept, text }));
  const actions = (
    <>
      {dialog.type === 'prompt' && (
        <input
          aria-label="Answer"
          autoFocus={isPersons}
          value={text}
          onFocus={(event) => event.target.select()}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={({ key, repeat, nativeEvent }) => {
            if ((key === 'Enter' || key === 'Escape') && !repeat && !nativeEvent.isComposing)
              answer(key === 'Enter')();
          }}
        />
      )}
      {dialog.type !== 'alert' && <Button onClick={answer(false)}>Cancel</Button>}
      <Button variant="primary" autoFocus={isPersons && dialog.type !== 'prompt'} onClick={answer(true)}>
        OK
      </Button>
    </>
  );
  return (
    <Notice tone="accent" actions={actions}>
      <strong>The page says:</strong> {dialog.message}
    </Notice>
  );
}
