import './approvals.css';
import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { useFeed } from '../host.ts';
import { Boundary } from '../shell/Boundary.tsx';
import { Badge, EffectBadge, EmptyState } from '../ui/labels.tsx';
import { Pane } from '../ui/layout.tsx';
import { RefusedOrigins } from './RefusedOrigins.tsx';
import { RequestCard } from './RequestCard.tsx';

/** One request is open at a time, and new ones queue below it, so nothing moves what is being read. */
export function Approvals() {
  const waiting = useFeed('approvals.waiting') ?? [];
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
              {others.map(({ id, agent, tool, effect }) => (
                <li key={id}>
                  <button type="button" className="row" onClick={() => setChosen(id)}>
                    <strong className="truncate">{agent}</strong>
                    <code className="truncate grow">{tool}</code>
                    <EffectBadge effect={effect} />
                  </button>
                </li>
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
