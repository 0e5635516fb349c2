import { FolderOpen } from 'lucide-react';
import { useCallback, useMemo, useState } from 'react';
import type { ClientInfo, ConnectOptions } from '../../../services/cli/connect/index.ts';
import { invoke, useFeed } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Snippet } from '../../ui/CodeView.tsx';
import { Segmented, Select } from '../../ui/fields.tsx';
import { Notice, Status } from '../../ui/labels.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { useLoaded } from '../../ui/useLoaded.ts';

const OTHER: ClientInfo = {
  id: '',
  title: 'Another MCP client',
  transports: ['stdio', 'http'],
  scopes: ['user'],
};
const LABELS = { stdio: 'stdio', http: 'HTTP', user: 'All projects', project: 'One project' };

const choicesOf = <Value extends keyof typeof LABELS>(values: Value[]) =>
  values.map((value) => ({ value, label: LABELS[value] }));

async function change(action: 'install' | 'uninstall', options: ConnectOptions): Promise<void> {
  const { path, changed, notes } = await invoke(`connect.${action}`, options);
  toast([changed ? `Wrote ${path}.` : `${path} needed no change.`, ...notes].join(' '));
}

export function AgentSetup({ clients }: { clients: ClientInfo[] }) {
  const [client, setClient] = useState(clients[0] ?? OTHER);
  const [transport, setTransport] = useState<ConnectOptions['transport']>('stdio');
  const [scope, setScope] = useState<ConnectOptions['scope']>('user');
  const [folder, setFolder] = useState<string>();
  const defaultProject = useFeed('desktop.about')?.project;
  const isConnected = useFeed('agents.list')?.some(({ name, connected }) => connected && name === client.id);

  const project = scope === 'project' ? (folder ?? defaultProject) : undefined;
  const options = useMemo(
    () => ({ client: client.id, transport, scope, project }),
    [client, transport, scope, project],
  );
  const load = useCallback(
    async (): Promise<{ text: string; path?: string; notes?: string[] }> =>
      options.client
        ? invoke('connect.preview', options)
        : { text: await invoke('connect.generic', options.transport) },
    [options],
  );
  const { value: preview, error } = useLoaded(load);

  const chooseClient = (chosen: string): void => {
    const next = clients.find(({ id }) => id === chosen) ?? OTHER;
    setClient(next);
    if (!next.transports.includes(transport)) setTransport('stdio');
    if (!next.scopes.includes(scope)) setScope('user');
  };
  const chooseFolder = async (): Promise<void> => setFolder((await invoke('desktop.chooseFolder')) ?? folder);

  return (
    <>
      <div className="row wrap">
        <Select
          label="Client"
          choices={[...clients, OTHER].map(({ id, title }) => ({ value: id, label: title }))}
          value={client.id}
          onChange={chooseClient}
        />
        <Segmented
          label="Transport"
          choices={choicesOf(client.transports)}
          value={transport}
          onChange={setTransport}
        />
        {client.scopes.length > 1 && (
          <Segmented label="Scope" choices={choicesOf(client.scopes)} value={scope} onChange={setScope} />
        )}
        {scope === 'project' && (
          <Button icon={FolderOpen} onClick={() => attempt(chooseFolder())}>
            Choose folder
          </Button>
        )}
        {isConnected && <Status tone="ok">connected</Status>}
      </div>
      {error && <Notice tone="danger">{error}</Notice>}
      {preview && <Snippet label="the agent's configuration" language="js" code={preview.text.trimEnd()} />}
      {preview?.notes?.map((note) => (
        <p key={note} className="muted prose">
          {note}
        </p>
      ))}
      {preview?.path && (
        <div className="row">
          <p className="muted prose grow">
            Installing adds this to <code>{preview.path}</code> and keeps the rest.
          </p>
          <Button variant="ghost" onClick={() => attempt(change('uninstall', options))}>
            Uninstall
          </Button>
          <Button variant="primary" onClick={() => attempt(change('install', options))}>
            Install
          </Button>
        </div>
      )}
    </>
  );
}
