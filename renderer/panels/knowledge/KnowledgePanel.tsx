import { FolderOpen, RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { callTool, invoke, useFeed } from '../../host.ts';
import { Button, IconButton } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Select } from '../../ui/fields.tsx';
import { Pane } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { useLoaded } from '../../ui/useLoaded.ts';
import { IndexState } from './IndexState.tsx';
import { Search } from './Search.tsx';
import { useKnowledge } from './store.ts';
import './knowledge.css';

const listProjects = () => invoke('knowledge.projects');

async function chooseProject(): Promise<void> {
  const project = await invoke('desktop.chooseFolder');
  if (project) useKnowledge.setState({ project });
}

export function KnowledgePanel() {
  const hostProject = useFeed('desktop.about')?.project;
  const state = useFeed('knowledge.state');
  const chosen = useKnowledge(({ project }) => project);
  const open = state?.indexes.map(({ project }) => project).sort() ?? [];
  const { value: indexed = [] } = useLoaded(listProjects, open.join('\n'));
  // The dialog keeps its project, since the panel may show another by the time the person confirms.
  const [deleting, setDeleting] = useState<string>();
  if (!state || !hostProject) return null;

  // The default is the earliest project, so that the panel does not jump when an agent opens
  // another.
  const project = chosen ?? indexed.at(-1) ?? hostProject;
  const projects = [...new Set([...indexed, hostProject, project])].sort();
  const index = state.indexes.find((status) => status.project === project);
  const manage = (action: 'sync' | 'delete', target: string): void => {
    useKnowledge.setState({ project: target });
    attempt(callTool('knowledge-base', 'manage_knowledge_base', { action }, target));
    setDeleting(undefined);
  };

  const tools = (
    <div className="row project-tools">
      <Select
        label="Project"
        value={project}
        choices={projects.map((value) => ({ value, label: value }))}
        onChange={(value) => useKnowledge.setState({ project: value })}
      />
      <IconButton icon={FolderOpen} label="Choose another folder" onClick={() => attempt(chooseProject())} />
      <Button icon={RefreshCw} onClick={() => manage('sync', project)}>
        Sync
      </Button>
      <IconButton icon={Trash2} label="Delete the index" onClick={() => setDeleting(project)} />
    </div>
  );
  return (
    <Pane title="Knowledge" tools={tools}>
      <IndexState index={index} isStored={indexed.includes(project)} store={state.store} />
      <Search key={project} project={project} version={index?.syncedAt} />
      {deleting && (
        <Dialog label="Delete the index" onClose={() => setDeleting(undefined)}>
          <div className="stack padded">
            <p className="prose">
              Delete the index of <code>{deleting}</code>? Its files are not touched. The next sync reads and
              embeds them again.
            </p>
            <div className="row">
              <Button onClick={() => setDeleting(undefined)}>Cancel</Button>
              <Button variant="danger" onClick={() => manage('delete', deleting)}>
                Delete
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </Pane>
  );
}
