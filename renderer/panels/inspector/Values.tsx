import { JsonTree, type OnEdit } from '../../ui/JsonTree.tsx';
import { Secrets } from '../../ui/Secrets.tsx';

export function Values({ value, onEdit }: { value: unknown; onEdit?: OnEdit }) {
  return <Secrets value={value ?? null}>{(shown) => <JsonTree value={shown} onEdit={onEdit} />}</Secrets>;
}
