import type { Cdp } from '../cdp.ts';

/**
 * Attaches a page's session to the shared workers of its origin, which Chromium does not attach
 * automatically. Each then arrives as `Target.attachedToTarget`.
 */
export class SharedWorkers {
  readonly #cdp: Cdp;
  readonly #originOf: () => string | undefined;
  #starting?: Promise<void>;

  constructor(cdp: Cdp, originOf: () => string | undefined) {
    this.#cdp = cdp;
    this.#originOf = originOf;
  }

  /** Resolves once the running workers are attached. Later ones are attached as they start. */
  attach(): Promise<void> {
    return (this.#starting ??= this.#start());
  }

  async #start(): Promise<void> {
    const cdp = this.#cdp;
    const { browserContextId } = (await cdp.send('Target.getTargetInfo', {})).targetInfo;
    let attaching: Promise<unknown> = Promise.resolve();
    cdp.on('Target.targetCreated', ({ targetInfo: { targetId, ...worker } }) => {
      const origin = URL.canParse(worker.url) ? new URL(worker.url).origin : undefined;
      if (worker.browserContextId !== browserContextId || !origin || origin !== this.#originOf()) return;
      const attached = cdp.send('Target.attachToTarget', { targetId, flatten: true });
      attaching = Promise.allSettled([attaching, attached]).then(() => undefined);
    });
    await cdp.send('Target.setDiscoverTargets', { discover: true, filter: [{ type: 'shared_worker' }] });
    await attaching;
  }
}
