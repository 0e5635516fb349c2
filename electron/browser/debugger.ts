import type { Protocol } from 'devtools-protocol';
import { type WebContents, WebContentsView } from 'electron';
import { Cdp } from '../../services/servers/browser/cdp.ts';

/**
 * Carries the CDP sessions of all tabs over the debugger of one blank view. A tab's own `debugger`
 * reconnects whenever one of its frames changes process or document, and loses events when it does.
 */
export class Debugger {
  readonly #carrier = new WebContentsView({ webPreferences: { sandbox: true, partition: 'debugger' } });
  readonly #root: Cdp;

  constructor() {
    const link = this.#carrier.webContents.debugger;
    link.attach();
    this.#root = new Cdp((method, params, sessionId) => link.sendCommand(method, params, sessionId));
    link.on('message', (_, method, params, sessionId) =>
      this.#root.receive(method, params, sessionId || undefined),
    );
  }

  async attach(contents: WebContents): Promise<{ cdp: Cdp; targetId: string }> {
    contents.debugger.attach();
    const { targetInfo } = (await contents.debugger.sendCommand(
      'Target.getTargetInfo',
    )) as Protocol.Target.GetTargetInfoResponse;
    const { targetId } = targetInfo;
    const { sessionId } = await this.#root.send('Target.attachToTarget', { targetId, flatten: true });
    contents.debugger.detach();
    return { cdp: this.#root.child(sessionId), targetId };
  }
}
