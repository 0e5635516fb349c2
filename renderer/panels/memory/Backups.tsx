import { Download, Upload } from 'lucide-react';
import { useState } from 'react';
import { callTool, invoke } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { Notice } from '../../ui/labels.tsx';
import { attempt, describeError, toast } from '../../ui/toasts.ts';

async function exportTo(project: string): Promise<void> {
  const file = await invoke('desktop.chooseFolder');
  if (file)
    toast(
      (await callTool('memory-core', 'manage_database_backup', { action: 'export', file }, project)).message,
    );
}

export function Backups({ project }: { project: string }) {
  // The project is kept with the file, since the panel may show another by the time the person confirms.
  const [chosen, setChosen] = useState<{ project: string; file: string }>();
  const chooseFile = async (): Promise<void> => {
    const file = await invoke('memory.chooseBackup');
    if (file) setChosen({ project, file });
  };
  return (
    <>
      <Button icon={Upload} onClick={() => attempt(chooseFile())}>
        Import
      </Button>
      <Button icon={Download} onClick={() => attempt(exportTo(project))}>
        Export
      </Button>
      {chosen && <ImportDialog {...chosen} onClose={() => setChosen(undefined)} />}
    </>
  );
}

/**
 * The dialog stays open after a failure, because the user needs its line numbers to correct the
 * file.
 */
function ImportDialog({ project, file, onClose }: { project: string; file: string; onClose: () => void }) {
  const [{ isBusy, error }, setOutcome] = useState<{ isBusy?: boolean; error?: string }>({});
  const importAs = (mode: 'merge' | 'replace'): void => {
    setOutcome({ isBusy: true });
    callTool('memory-core', 'manage_database_backup', { action: 'import', file, mode }, project).then(
      ({ message }) => {
        toast(message);
        onClose();
      },
      (failure: unknown) => setOutcome({ error: describeError(failure) }),
    );
  };
  return (
    <Dialog label="Import a backup" onClose={onClose}>
      <div className="stack padded">
        <p className="prose">
          Import <code>{file}</code> into the memory of <code>{project}</code>.
        </p>
        <p>
          Merge adds the file’s records, and overwrites those with the same id. Replace also erases this
          repository’s other memories, or its other summaries if the file holds summaries.
        </p>
        {error && <Notice tone="danger">{error}</Notice>}
        <div className="row">
          <Button onClick={onClose}>Cancel</Button>
          <span className="grow" />
          <Button variant="danger" disabled={isBusy} onClick={() => importAs('replace')}>
            Replace
          </Button>
          <Button variant="primary" disabled={isBusy} onClick={() => importAs('merge')}>
            Merge
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
