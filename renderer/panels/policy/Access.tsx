import type { PolicyView } from '../../../services/core/policy/policy.ts';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Badge, EffectBadge } from '../../ui/labels.tsx';
import { Section } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { useToggle } from '../../ui/useToggle.ts';

export function Grants({ grants }: Pick<PolicyView, 'grants'>) {
  return (
    <Section title="Grants" note="Each lets one agent call one tool on one app without asking.">
      <ul className="card rows" aria-label="Grants">
        {grants.map(({ span, ...grant }) => (
          <li key={JSON.stringify(grant)}>
            <span className="effect-column">
              <EffectBadge effect={grant.effect} />
            </span>
            <span className="truncate grow">
              {grant.agent} may call <code>{grant.tool}</code>
              {grant.app && ` on ${grant.app}`}
            </span>
            <span className="muted">{span === 'always' ? 'always' : 'until it disconnects'}</span>
            <Button onClick={() => attempt(invoke('policy.revoke', grant))}>Revoke</Button>
          </li>
        ))}
        {grants.length === 0 && <li className="muted">None. You can give one as you approve a request.</li>}
      </ul>
    </Section>
  );
}

const loadClients = () => invoke('agents.clients');

function TokenButton({
  name,
  revoked,
  onChanged,
}: {
  name: string;
  revoked: boolean;
  onChanged: () => void;
}) {
  const toggle = useToggle(() => invoke(revoked ? 'agents.readmit' : 'agents.revoke', name).then(onChanged));
  return <Button {...toggle}>{revoked ? 'Readmit' : 'Revoke'}</Button>;
}

export function Tokens() {
  const connected = useFeed('agents.list')?.filter((agent) => agent.connected).length;
  const { value: clients = [], reload } = useLoaded(loadClients, connected);
  return (
    <Section
      title="Tokens"
      note="Each client that you install has its own. Revoking one shuts out that client alone, and ends its grants."
    >
      <ul className="card rows" aria-label="Tokens">
        {clients
          .toSorted((a, b) => a.name.localeCompare(b.name))
          .map(({ name, revoked }) => (
            <li key={name}>
              <span className="truncate grow">{name}</span>
              {revoked && <Badge tone="danger">revoked</Badge>}
              <TokenButton name={name} revoked={revoked} onChanged={reload} />
            </li>
          ))}
        {clients.length === 0 && <li className="muted">None yet.</li>}
      </ul>
    </Section>
  );
}
