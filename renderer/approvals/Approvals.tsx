import './approvals.css';
import { ShieldCheck } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { ApprovalRequest } from '../../services/core/pipeline/approvals.ts';
import { useFeed } from '../host.ts';
import { Boundary } from '../shell/Boundary.tsx';
import { Badge, EffectBadge, EmptyState } from '../ui/labels.tsx';
import { Pane } from '../ui/layout.tsx';
import { RefusedOrigins } from './RefusedOrigins.tsx';
import { RequestCard } from './RequestCard.tsx';
import { forgetEndedRequests, useIsEdited } from './answers.ts';

function QueuedRequest({ request, onChoose }: { request: ApprovalRequest; onChoose: () => void }) {
  const isEdited = useIsEdited(request);
  return (
    <li>
      <button type="button" className="row" onClick={onChoose}>
        <strong className="truncate">{request.agent}</strong>
        <code className="truncate grow">{request.tool}</code>
        {isEdited && <Badge tone="accent">your version</Badge>}
        <EffectBadge effect={request.effect} />
      </button>
    </li>
  );
}

/** One request is open at a time, and new ones queue below it, so nothing moves what is being read. */
export function Approvals() {
  const feed = useFeed('approvals.waiting');
  const waiting = feed ?? [];
  useEffect(() => feed && forgetEndedRequests(feed), [feed]);
  const [chosen, setChosen] = useState<string>();
  const open = waiting.find(({ id }) => id === chosen) ?? waiting[0];
  const others = waiting.filter((request) => request !== open);

  const count = <span role="status">{open && <Badge tone="warn">{waiting.length} waiting</Badge>}</span>;
  return (
    <Pane title="Approvals" tools={count}>
      {open ? (
        <div className="queue">
          <Boundary key={open.id}>
            <RequestCard request={open} />
          </Boundary>
          {others.length > 0 && (
            <ul className="card" aria-label="Also waiting">
              {others.map((request) => (
                <QueuedRequest key={request.id} request={request} onChoose={() => setChosen(request.id)} />
              ))}
            </ul>
          )}
        </div>
      ) : (
        <EmptyState icon={ShieldCheck} title="Nothing is waiting">
          When an agent wants to do something that the policy asks about, it waits here for you.
        </EmptyState>
      )}
      <RefusedOrigins />
    </Pane>
  );
}
