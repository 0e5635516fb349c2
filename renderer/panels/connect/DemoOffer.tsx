import { Coffee } from 'lucide-react';
import { useState } from 'react';
import { invoke } from '../../host.ts';
import { showPanel } from '../../shell/navigation.ts';
import { Button } from '../../ui/Button.tsx';
import { Notice } from '../../ui/labels.tsx';
import { attempt, toast } from '../../ui/toasts.ts';

export function DemoOffer() {
  const [isOpening, setOpening] = useState(false);
  const open = async (): Promise<void> => {
    setOpening(true);
    const { url } = await invoke('demo.open').finally(() => setOpening(false));
    showPanel('browser');
    toast(`Ask your agent why "Apply code" does nothing at ${url}`);
  };

  const button = (
    <Button variant="primary" icon={Coffee} disabled={isOpening} onClick={() => attempt(open())}>
      {isOpening ? 'Opening…' : 'Open the demo'}
    </Button>
  );
  return (
    <Notice tone="accent" actions={button}>
      No app at hand? The demo is a small React shop with a real bug for your agent to fix.
    </Notice>
  );
}
