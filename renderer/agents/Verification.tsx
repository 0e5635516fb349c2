import type { Result } from '../../services/core/catalog/operations.ts';
import { Badge, Notice } from '../ui/labels.tsx';

export type Verdict = Result<'host', 'verify_test'>;

function Run({ title, run, shouldPass }: { title: string; run: Verdict['withPatch']; shouldPass: boolean }) {
  return (
    <li className="prose">
      {title}:{' '}
      <Badge tone={run.passed === shouldPass ? 'ok' : 'danger'}>{run.passed ? 'passes' : 'fails'}</Badge>{' '}
      {run.failure}
    </li>
  );
}

export function Verification({ verified, summary, withPatch, withoutPatch }: Verdict) {
  return (
    <Notice tone={verified ? 'ok' : 'warn'}>
      <strong>{summary}</strong>
      <ul className="lines">
        <Run title={withoutPatch ? 'With the patch' : 'As it is'} run={withPatch} shouldPass />
        {withoutPatch && <Run title="Without it" run={withoutPatch} shouldPass={false} />}
      </ul>
    </Notice>
  );
}
