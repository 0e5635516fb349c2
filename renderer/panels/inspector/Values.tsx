import { JsonTree } from '../../ui/JsonTree.tsx';
import { Secrets } from '../../ui/Secrets.tsx';

export function Values({ value }: { value: unknown }) {
  return <Secrets value={value ?? null}>{(shown) => <JsonTree value={shown} />}</Secrets>;
}
