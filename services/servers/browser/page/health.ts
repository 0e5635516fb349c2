import type { Protocol } from 'devtools-protocol';
import pTimeout from 'p-timeout';
import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Settings } from '../../../core/settings/settings.ts';
import { type Cdp, CdpClosed } from '../cdp.ts';

/** The shorter time-out for a page that is already known to be unresponsive. */
const RECHECK_MS = 1500;
const RECOVERY =
  'navigate_page with action "reload" starts it afresh, and close_page ends it. Other pages go on.';

export interface Dialog {
  type: string;
  message: string;
  defaultText?: string;
}

export class DialogOpen extends ToolError {
  constructor({ type, message }: Dialog) {
    const problem = `The page is held by its ${type} dialog: ${JSON.stringify(message)}.`;
    super('CONFLICT', problem, 'Answer it with handle_dialog.');
  }
}

interface Surroundings {
  settings: Settings;
  /** The address that the page is waiting for, during which Chromium holds back all commands. */
  awaitedUrl(): string | undefined;
  isAskingPerson(): boolean;
  onChange(): void;
}

/** Tracks whether a page can answer, and rejects pending waits when it cannot. */
export class Health {
  readonly #cdp: Cdp;
  readonly #surroundings: Surroundings;
  readonly #waiting = new Set<(error: Error) => void>();
  dialog?: Dialog;
  condition: 'sound' | 'unresponsive' | 'crashed' = 'sound';

  constructor(cdp: Cdp, surroundings: Surroundings) {
    this.#cdp = cdp;
    this.#surroundings = surroundings;
    cdp.on('Page.javascriptDialogOpening', (event) => this.#update(() => (this.dialog = dialogOf(event))));
    cdp.on('Page.javascriptDialogClosed', () => this.#update(() => (this.dialog = undefined)));
    cdp.on('Inspector.targetCrashed', () =>
      this.#update(() => ([this.condition, this.dialog] = ['crashed', undefined])),
    );
    cdp.on('Inspector.targetReloadedAfterCrash', () => this.#update(() => (this.condition = 'sound')));
    cdp.on('closed', () => this.#update(() => undefined));
  }

  /** Opens or closes a dialog that is the browser's own, for which CDP has no dialog events. */
  setDialog(dialog: Dialog | undefined): void {
    this.#update(() => (this.dialog = dialog));
  }

  /** Why the page cannot answer now, if that is certain. */
  obstacle(): ToolError | undefined {
    if (this.#cdp.isClosed)
      return new ToolError('APP_GONE', 'The page has closed.', 'list_pages shows the others.');
    if (this.condition === 'crashed') return new ToolError('APP_GONE', 'The page has crashed.', RECOVERY);
    return this.dialog && new DialogOpen(this.dialog);
  }

  readonly bound = <Value>(answer: Promise<Value>, extraMs = 0): Promise<Value> => {
    const { responseTimeoutMs } = this.#surroundings.settings.current.browser;
    const limitMs = extraMs + (this.condition === 'unresponsive' ? RECHECK_MS : responseTimeoutMs);
    let timer: NodeJS.Timeout;
    let fail: (error: Error) => void;
    return new Promise<Value>((resolve, reject) => {
      fail = reject;
      this.#waiting.add(fail);
      timer = setTimeout(() => {
        if (this.#surroundings.isAskingPerson()) timer.refresh();
        else reject(this.#timeOut(limitMs));
      }, limitMs);
      answer.then(resolve, (error: unknown) =>
        reject(error instanceof CdpClosed ? (this.obstacle() ?? error) : (error as Error)),
      );
      const obstacle = this.obstacle();
      if (obstacle) reject(obstacle);
    }).finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(fail);
    });
  };

  /** Ends a script that runs for ever. */
  async interrupt(): Promise<void> {
    const ping = this.#cdp.send('Runtime.evaluate', { expression: '0' }).catch(() => undefined);
    const isStuck = await pTimeout(
      ping.then(() => false),
      { milliseconds: RECHECK_MS, fallback: () => true },
    );
    if (isStuck) this.#cdp.post('Runtime.terminateExecution');
    if (this.condition === 'unresponsive') this.#update(() => (this.condition = 'sound'));
  }

  #timeOut(limitMs: number): ToolError {
    const seconds = Math.round(limitMs / 100) / 10;
    const url = this.#surroundings.awaitedUrl();
    if (url) {
      return new ToolError(
        'TIMEOUT',
        `${url} has not answered in ${seconds} s.`,
        'Check the server, or go elsewhere with navigate_page.',
      );
    }
    if (this.condition === 'sound') {
      this.#update(() => (this.condition = 'unresponsive'));
      const recover = (): void => {
        if (this.condition === 'unresponsive') this.#update(() => (this.condition = 'sound'));
      };
      this.#cdp.send('Runtime.evaluate', { expression: '0' }).then(recover, () => undefined);
    }
    const problem = `The page is not responding (waited ${seconds} s). A script may be in an endless loop, or stopped at a breakpoint.`;
    return new ToolError('TIMEOUT', problem, RECOVERY);
  }

  #update(change: () => unknown): void {
    change();
    const obstacle = this.obstacle();
    if (obstacle) for (const fail of this.#waiting) fail(obstacle);
    this.#surroundings.onChange();
  }
}

function dialogOf({ type, message, defaultPrompt }: Protocol.Page.JavascriptDialogOpeningEvent): Dialog {
  return {
    type,
    message: clip(message, 1000),
    defaultText: defaultPrompt ? clip(defaultPrompt, 1000) : undefined,
  };
}
