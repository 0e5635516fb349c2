import { ToolError } from '../../../../../base/tool-error.ts';
import type { Page } from '../../../../browser/page/page.ts';

const GROUP = 'sightline-patching';

const DELIVER = `function (messages) {
  const socket = this.find(({ protocol, readyState }) => protocol === 'vite-hmr' && readyState === 1);
  for (const data of socket ? messages : []) socket.dispatchEvent(new MessageEvent('message', { data }));
  return Boolean(socket);
}`;

/** Hands messages to Vite's client in a tab as if its server had sent them. */
export async function tellViteClient({ cdp }: Page, messages: object[]): Promise<void> {
  try {
    // The client keeps its socket to itself, so it is found among the page's objects.
    const { result: prototype } = await cdp.send('Runtime.evaluate', {
      expression: 'WebSocket.prototype',
      objectGroup: GROUP,
    });
    const { objects } = await cdp.send('Runtime.queryObjects', {
      prototypeObjectId: prototype.objectId ?? '',
      objectGroup: GROUP,
    });
    const { result } = await cdp.send('Runtime.callFunctionOn', {
      objectId: objects.objectId,
      functionDeclaration: DELIVER,
      arguments: [{ value: messages.map((message) => JSON.stringify(message)) }],
    });
    if (result.value === true) return;
  } finally {
    // The message may have reloaded the page, which releases them too.
    cdp.send('Runtime.releaseObjectGroup', { objectGroup: GROUP }).catch(() => undefined);
  }
  throw new ToolError(
    'UNAVAILABLE',
    "The page has no open connection to Vite's hot updates. The old code stays.",
    'Check that the dev server is running with server.hmr on, and reload the page.',
  );
}
