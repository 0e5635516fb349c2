import { invoke } from '../host.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog, DialogHeader } from '../ui/Dialog.tsx';
import { attempt } from '../ui/toasts.ts';
import { openTestExport, undoAllBy } from './actions.ts';

export function AgentDialog({ name, onClose }: { name: string; onClose: () => void }) {
  const actions = [
    {
      label: 'Export test',
      text: 'Turn what it did into a Playwright test.',
      run: () => openTestExport({ agent: name }),
    },
    {
      label: 'Undo all',
      text: 'Take back its changes, newest first. A value that was written or has changed since is left alone.',
      run: () => attempt(undoAllBy(name)),
    },
    {
      label: 'Disconnect',
      text: 'End its calls, locks and passing grants. It may connect again.',
      run: () => attempt(invoke('agents.disconnect', name)),
    },
    {
      label: 'Revoke token',
      text: 'Disconnect it, end all its grants, and keep it out until you readmit it in Policy.',
      run: () => attempt(invoke('agents.revoke', name)),
      variant: 'danger' as const,
    },
  ];
  return (
    <Dialog label={`Manage ${name}`} onClose={onClose}>
      <DialogHeader title={name} onClose={onClose} />
      <ul className="rows agent-actions">
        {actions.map(({ label, text, run, variant }) => (
          <li key={label}>
            <span className="grow">{text}</span>
            <Button
              variant={variant}
              onClick={() => {
                onClose();
                run();
              }}
            >
              {label}
            </Button>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
