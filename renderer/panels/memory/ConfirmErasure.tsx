import { callTool } from '../../host.ts';
import { Button } from '../../ui/Button.tsx';
import { Dialog } from '../../ui/Dialog.tsx';
import { attempt, toast } from '../../ui/toasts.ts';
import { useMemory } from './store.ts';

const close = (): void => useMemory.setState({ erasure: undefined });

export function ConfirmErasure() {
  const erasure = useMemory((state) => state.erasure);
  if (!erasure) return null;
  const erase = (): void => {
    close();
    attempt(
      callTool('memory-core', 'delete_memory', erasure.target, erasure.project).then(({ message }) =>
        toast(message),
      ),
    );
  };
  return (
    <Dialog label="Erase" onClose={close}>
      <div className="stack padded">
        <p>Erase {erasure.what}? The text is removed from the disk, and this cannot be undone.</p>
        <code className="prose">{erasure.project}</code>
        <div className="row">
          <Button onClick={close}>Cancel</Button>
          <Button variant="danger" onClick={erase}>
            Erase
          </Button>
        </div>
      </div>
    </Dialog>
  );
}
