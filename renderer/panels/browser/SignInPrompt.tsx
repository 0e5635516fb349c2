import { useState } from 'react';
import { invoke } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/labels.tsx';
import { attempt } from '../../ui/toasts.ts';

/** The answer goes to the tab directly and not as a tool call, so the password never reaches the journal. */
export function SignInPrompt({ pageId, message }: { pageId: string; message: string }) {
  const [username, setUsername] = useState('');
  const [password, setPassword] = useState('');
  const signIn = (): void => attempt(invoke('browser.signIn', pageId, { username, password }));
  const actions = (
    <>
      <input
        aria-label="User name"
        placeholder="User name"
        value={username}
        onChange={(event) => setUsername(event.target.value)}
      />
      <input
        type="password"
        aria-label="Password"
        placeholder="Password"
        value={password}
        onChange={(event) => setPassword(event.target.value)}
        onKeyDown={({ key }) => key === 'Enter' && signIn()}
      />
      <Button onClick={() => attempt(invoke('browser.signIn', pageId))}>Cancel</Button>
      <Button variant="primary" onClick={signIn}>
        Sign in
      </Button>
    </>
  );
  return (
    <Notice tone="accent" actions={actions}>
      {message}
    </Notice>
  );
}
