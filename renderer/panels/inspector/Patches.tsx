import { Bandage, Save, Undo2 } from 'lucide-react';
import type { PatchedFileInfo } from '../../../services/servers/neural-link/patching/patches.ts';
import { callTool, invoke } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { DiffView } from '../../ui/CodeView.tsx';
import { PlaceLink } from '../../ui/Linked.tsx';
import { EmptyState } from '../../ui/labels.tsx';
import { attempt, toast } from '../../ui/toasts.ts';

export function Patches({ sessionId, files }: { sessionId: string; files: PatchedFileInfo[] }) {
  if (files.length === 0) {
    return (
      <EmptyState icon={Bandage} title="Nothing is patched">
        Code that an agent patches shows up here, to be saved to its file or reverted.
      </EmptyState>
    );
  }
  return (
    <div className="scroll padded stack">
      {files.map((file) => (
        <PatchedFile key={file.file} sessionId={sessionId} {...file} />
      ))}
    </div>
  );
}

function PatchedFile({ sessionId, patchSet, file, path, patches }: PatchedFileInfo & { sessionId: string }) {
  const save = async (): Promise<void> =>
    toast(`Saved ${(await invoke('inspector.savePatches', patchSet, file)).path}`);
  const revert = (methodName: string): void =>
    attempt(callTool('neural-link', 'revert_patch', { sessionId, className: file, methodName }));

  return (
    <section className="card patched-file" aria-label={file}>
      <header className="toolbar">
        <h3 className="mono">{file}</h3>
        <span className="muted truncate grow">{path ?? 'Not found on this machine'}</span>
        <Button variant="primary" icon={Save} disabled={!path} onClick={() => attempt(save())}>
          Save to file
        </Button>
      </header>
      {patches.map(({ key, line, agent, language, before, after }) => (
        <div key={key} className="padded stack">
          <div className="row">
            <strong className="mono">{key}</strong>
            <span className="muted grow">
              <PlaceLink file={file} line={line} text={`line ${line}`} />, by {agent}
            </span>
            <Button icon={Undo2} aria-label={`Revert ${key}`} onClick={() => revert(key)}>
              Revert
            </Button>
          </div>
          <DiffView before={before} after={after} language={language} label={`Patch to ${key}`} />
        </div>
      ))}
    </section>
  );
}
