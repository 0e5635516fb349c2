import { FolderOpen } from 'lucide-react';
import { invoke, useFeed } from '../../host.ts';
import { IconButton } from '../../ui/Button.tsx';
import { Select } from '../../ui/fields.tsx';
import { Pane } from '../../ui/layout.tsx';
import { attempt } from '../../ui/toasts.ts';
import { useSettled } from '../../ui/useSettled.ts';
import { Backups } from './Backups.tsx';
import { Browse } from './Browse.tsx';
import { ConfirmErasure } from './ConfirmErasure.tsx';
import { useMemory } from './store.ts';
import './memory.css';

function showProject(project: string | undefined): void {
  if (project) useMemory.setState({ project, selection: undefined });
}

export function MemoryPanel() {
  const hostProject = useFeed('desktop.about')?.project;
  const state = useFeed('memory.state');
  const chosen = useMemory(({ project }) => project);
  const version = useSettled(state?.changes);
  if (!state || !hostProject) return null;

  // The default is never the newest project, so that the panel does not jump when an agent starts
  // in another.
  const project =
    chosen ?? (state.projects.includes(hostProject) ? hostProject : (state.projects.at(-1) ?? hostProject));
  const projects = [...new Set([...state.projects, hostProject, project])].sort();
  const tools = (
    <div className="row project-tools">
      <Select
        label="Project"
        value={project}
        choices={projects.map((value) => ({ value, label: value }))}
        onChange={showProject}
      />
      <IconButton
        icon={FolderOpen}
        label="Choose another folder"
        onClick={() => attempt(invoke('desktop.chooseFolder').then(showProject))}
      />
      <Backups project={project} />
    </div>
  );
  return (
    <Pane title="Memory" tools={tools}>
      <Browse key={project} project={project} version={version} />
      <ConfirmErasure />
    </Pane>
  );
}
