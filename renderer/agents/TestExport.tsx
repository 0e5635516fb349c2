import { Download, ListChecks } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import { callTool, invoke } from '../host.ts';
import { Button } from '../ui/Button.tsx';
import { Snippet } from '../ui/CodeView.tsx';
import { Dialog, DialogHeader } from '../ui/Dialog.tsx';
import { Select } from '../ui/fields.tsx';
import { clock, day } from '../ui/format.ts';
import { Notice } from '../ui/labels.tsx';
import { attempt, describeError, toast } from '../ui/toasts.ts';
import { useLoaded } from '../ui/useLoaded.ts';
import { useSettled } from '../ui/useSettled.ts';
import { type Verdict, Verification } from './Verification.tsx';
import { openTestExport, type TestSpan, useTestExport } from './actions.ts';

const SUMMARY_LENGTH = 50;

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
  const span = useMemo(
    () => ({ agent, since: first === undefined ? undefined : first - 1, until: last }),
    [agent, first, last],
  );
  const load = useCallback(() => callTool('host', 'export_test', { ...span, name }), [span, name]);
  const { value: test, error, loading } = useLoaded(load);

  const loadCalls = useCallback(() => invoke('activity.stepsOf', agent), [agent]);
  const { value: calls = [] } = useLoaded(loadCalls);

  const [check, setCheck] = useState<{ span: object; verdict?: Verdict; problem?: string }>();
  const isVerifying = check !== undefined && !check.verdict && check.problem === undefined;
  const { verdict, problem } = check?.span === span ? check : {};
  const verify = (): void => {
    if (isVerifying) return;
    setCheck({ span });
    callTool('host', 'verify_test', span).then(
      (result) => setCheck({ span, verdict: result }),
      (failure: unknown) => setCheck({ span, problem: describeError(failure) }),
    );
  };

  const steps = calls.map(({ seq, startedAt, tool, summary }) => ({
    value: String(seq),
    label: `${day(startedAt)} ${clock(startedAt)} ${tool} ${summary.slice(0, SUMMARY_LENGTH)}`,
  }));
  // The dialog may have been opened from a call that is no step itself.
  if (firstSeq !== undefined && !calls.some(({ seq }) => seq === firstSeq))
    steps.unshift({ value: String(firstSeq), label: 'From the chosen call' });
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
            data-autofocus
            placeholder="Test name"
            value={typedName}
            onChange={(event) => setName(event.target.value)}
          />
          {bound('First call', 'From the start', first, setFirst)}
          {bound('Last call', 'To the end', last, setLast)}
          <Button
            icon={ListChecks}
            title="Takes the steps again in fresh tabs, with the patch and without it"
            disabled={!test}
            aria-disabled={isVerifying}
            onClick={verify}
          >
            Verify
          </Button>
          <Button
            variant="primary"
            icon={Download}
            disabled={!test || loading}
            onClick={() => test && attempt(save(test.code))}
          >
            Save
          </Button>
        </div>
        <div role="status" className="verification">
          {isVerifying && <Notice>Taking the steps again in fresh tabs…</Notice>}
          {verdict && <Verification {...verdict} />}
          {problem !== undefined && <Notice tone="danger">{problem}</Notice>}
        </div>
        {test?.note && <Notice tone="warn">{test.note}</Notice>}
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
