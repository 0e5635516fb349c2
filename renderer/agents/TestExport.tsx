import { Download } from 'lucide-react';
import { useCallback, useState } from 'react';
import { callTool, invoke } from '../host.ts';
import { useCalls } from '../panels/activity/calls.ts';
import { Button } from '../ui/Button.tsx';
import { Snippet } from '../ui/CodeView.tsx';
import { Dialog, DialogHeader } from '../ui/Dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { clock } from '../ui/format.ts';
import { Notice } from '../ui/labels.tsx';
import { attempt, toast } from '../ui/toasts.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { useSettled } from '../ui/useSettled.ts';
import { openTestExport, type TestSpan, useTestExport } from './actions.ts';

const close = (): void => openTestExport(undefined);

async function save(code: string): Promise<void> {
  const path = await invoke('desktop.saveText', 'recorded.spec.ts', code);
  if (path === undefined) return;
  close();
  toast(`Saved the test to ${path}`);
}

function TestDialog({ agent, firstSeq }: TestSpan) {
  const [first, setFirst] = useState(firstSeq);
  const [last, setLast] = useState<number>();
  const [typedName, setName] = useState('');
  const name = useSettled(typedName) || undefined;
  const load = useCallback(
    () =>
      callTool('host', 'export_test', {
        agent,
        name,
        since: first === undefined ? undefined : first - 1,
        until: last,
      }),
    [agent, name, first, last],
  );
  const { value: test, error, loading } = useLoaded(load);

  const steps = useCalls(({ ended }) => ended)
    .filter((call) => call.agent === agent && (call.seq === firstSeq || call.outcome === 'ok'))
    .map(({ seq, startedAt, tool }) => ({ value: String(seq), label: `${clock(startedAt)} ${tool}` }));
  const bound = (label: string, open: string, seq: number | undefined, set: (seq?: number) => void) => (
    <Select
      label={label}
      choices={[{ value: '', label: open }, ...steps]}
      value={String(seq ?? '')}
      onChange={(chosen) => set(chosen ? Number(chosen) : undefined)}
    />
  );

  return (
    <Dialog label="Export a test" wide onClose={close}>
      <DialogHeader title={`A Playwright test of what ${agent} did`} onClose={close} />
      <div className="exported-test stack padded">
        <div className="row">
          <input
            className="grow"
            aria-label="Test name"
            placeholder="Test name"
            value={typedName}
            onChange={(event) => setName(event.target.value)}
          />
          {bound('First call', 'From the start', first, setFirst)}
          {bound('Last call', 'To the end', last, setLast)}
          <Button
            variant="primary"
            icon={Download}
            disabled={!test || loading}
            onClick={() => test && attempt(save(test.code))}
          >
            Save
          </Button>
        </div>
        {error && <Notice tone="warn">{error}</Notice>}
        {test?.skipped.length ? (
          <Notice tone="warn">
            Left out, since only Sightline can make these calls: {test.skipped.join(', ')}
          </Notice>
        ) : null}
        {test?.environment.length ? (
          <Notice>Its secrets come from the environment: set {test.environment.join(', ')}.</Notice>
        ) : null}
        {test && <Snippet label="the test" code={test.code} />}
      </div>
    </Dialog>
  );
}

export function TestExport() {
  const span = useTestExport((state) => state.span);
  return span && <TestDialog key={JSON.stringify(span)} {...span} />;
}
