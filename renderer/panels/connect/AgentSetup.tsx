import { useState } from 'react';
import type { Returned } from '../../host.ts';
import { Snippet } from '../../ui/CodeView.tsx';
import { Segmented } from '../../ui/fields.tsx';

const TRANSPORTS = [
  { value: 'stdio', label: 'stdio' },
  { value: 'http', label: 'HTTP' },
] as const;

export function AgentSetup({ manual }: { manual: Returned<'connect.manual'> }) {
  const [transport, setTransport] = useState<'stdio' | 'http'>('stdio');
  const code = JSON.stringify({ mcpServers: { sightline: manual[transport] } }, null, 2);
  return (
    <>
      <div className="row">
        <Segmented label="Transport" choices={TRANSPORTS} value={transport} onChange={setTransport} />
      </div>
      <Snippet label="the agent's configuration" language="json" code={code} />
    </>
  );
}
