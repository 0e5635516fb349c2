import type { Client } from '../core/client.ts';
import type { HotUpdateSupport } from '../core/hot-updates.ts';

export function frameworksOf({ adapters }: Client): HotUpdateSupport[] {
  return adapters.flatMap(({ hotUpdates }) => hotUpdates ?? []);
}

/** Whether no framework shows anything. This is also true of a page that uses none. */
export function isBlank(client: Client): boolean {
  const hasContent = (node: Node): boolean =>
    Boolean((node as Partial<ParentNode>).firstElementChild ?? node.textContent);
  return !frameworksOf(client).some((framework) => framework.mountPoints().some(hasContent));
}
