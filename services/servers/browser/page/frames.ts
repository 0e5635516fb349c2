import { EventEmitter } from 'node:events';
import type { Protocol } from 'devtools-protocol';
import type { Driver } from '../../../../client/page/driver.ts';
import { pageErrorCode } from '../../../apps/bridge/page-errors.ts';
import { messageOf } from '../../../base/errors.ts';
import { clip } from '../../../base/text/text.ts';
import { type Failure, ToolError } from '../../../base/tool-error.ts';
import { type Cdp, CdpClosed } from '../cdp.ts';

const CONTEXT_LOST = /context|navigated|closed|collected|detached/i;

/**
 * Wraps a wait for the page so that it rejects if the page cannot answer. `extraMs` extends the
 * time-out.
 */
export type Bound = <Value>(answer: Promise<Value>, extraMs?: number) => Promise<Value>;

export class DocumentGone extends ToolError {
  constructor() {
    super('APP_GONE', 'The page navigated while the call was under way.', 'Call again on the new page.');
  }
}

export function unlessGone(error: unknown): undefined {
  if (error instanceof DocumentGone) return undefined;
  throw error;
}

/** One document, in the main frame or an iframe. */
export class Frame {
  readonly cdp: Cdp;
  readonly id: string;
  readonly contextId: number;
  readonly uniqueId: string;
  readonly origin: string;
  /** The prefix of this document's element refs. */
  readonly prefix: string;
  readonly #bound: Bound;

  constructor(cdp: Cdp, context: Protocol.Runtime.ExecutionContextDescription, prefix: string, bound: Bound) {
    this.cdp = cdp;
    this.id = (context.auxData as { frameId: string }).frameId;
    this.contextId = context.id;
    this.uniqueId = context.uniqueId;
    this.origin = context.origin;
    this.prefix = prefix;
    this.#bound = bound;
  }

  async call<Method extends keyof Driver>(
    method: Method,
    ...args: Parameters<Driver[Method]>
  ): Promise<Awaited<ReturnType<Driver[Method]>>> {
    this.cdp.guard?.(method);
    const expression = `__sightlineDriver.call(...${JSON.stringify([this.prefix, method, args])})`;
    const extraMs = method === 'settle' ? Number(args[0]) : 0;
    const answer = await this.evaluate({ expression, awaitPromise: true, returnByValue: true }, extraMs);
    const { value, failure } = answer.value as {
      value: Awaited<ReturnType<Driver[Method]>>;
      failure?: Omit<Failure, 'error'> & { message: string };
    };
    if (!failure) return value;
    throw new ToolError(pageErrorCode(failure.code), failure.message, failure.hint);
  }

  evaluate(request: Protocol.Runtime.EvaluateRequest, extraMs = 0): Promise<Protocol.Runtime.RemoteObject> {
    return this.unwrap(this.cdp.send('Runtime.evaluate', { ...request, contextId: this.contextId }), extraMs);
  }

  /** Returns a script's result, or throws the script's exception as a ToolError. */
  async unwrap(
    running: Promise<Protocol.Runtime.EvaluateResponse>,
    extraMs = 0,
  ): Promise<Protocol.Runtime.RemoteObject> {
    const explained = running.catch((error: unknown) => {
      throw error instanceof CdpClosed || CONTEXT_LOST.test(messageOf(error)) ? new DocumentGone() : error;
    });
    const { result, exceptionDetails } = await this.#bound(explained, extraMs);
    if (!exceptionDetails) return result;
    const { exception, text } = exceptionDetails;
    const thrown = exception?.description ?? String(exception?.value ?? text);
    throw new ToolError(
      'APP_ERROR',
      clip(thrown, 2000),
      'The page threw this. get_console_logs may say more.',
    );
  }

  /** Gives `use` the protocol's handle of an element, for as long as it runs. */
  async withHandle<Value>(ref: string, use: (objectId: string) => Promise<Value>): Promise<Value> {
    const { objectId = '' } = await this.evaluate({
      expression: `__sightlineDriver.elementOf(${JSON.stringify(ref)})`,
    });
    return this.#bound(use(objectId)).finally(() => this.cdp.post('Runtime.releaseObject', { objectId }));
  }

  /** Returns the ref of the iframe element in this document that holds `child`. */
  async refOfOwner(child: Frame): Promise<string> {
    const { backendNodeId } = await this.#bound(this.cdp.send('DOM.getFrameOwner', { frameId: child.id }));
    const node = { backendNodeId, executionContextId: this.contextId };
    const { objectId = '' } = (await this.#bound(this.cdp.send('DOM.resolveNode', node))).object;
    const functionDeclaration = `function () { return __sightlineDriver.refIn("${this.prefix}", this); }`;
    const asking = this.cdp.send('Runtime.callFunctionOn', { objectId, functionDeclaration });
    this.cdp.post('Runtime.releaseObject', { objectId });
    return String((await this.unwrap(asking)).value);
  }
}

/** A page's documents, across the processes that hold them. */
export class Frames extends EventEmitter<{ added: [Frame]; removed: [Frame] }> {
  readonly #byId = new Map<string, Frame>();
  readonly #parents = new Map<string, string>();
  readonly #nextPrefix: () => string;
  readonly #bound: Bound;
  readonly mainId: string;

  constructor(mainId: string, nextPrefix: () => string, bound: Bound) {
    super();
    this.mainId = mainId;
    this.#nextPrefix = nextPrefix;
    this.#bound = bound;
  }

  get main(): Frame | undefined {
    return this.#byId.get(this.mainId);
  }

  requireMain(): Frame {
    if (!this.main) throw new DocumentGone();
    return this.main;
  }

  /** The main frame comes first. */
  list(): Frame[] {
    const others = [...this.#byId.values()].filter(({ id }) => id !== this.mainId);
    return this.main ? [this.main, ...others] : others;
  }

  find(id: string | undefined): Frame | undefined {
    return this.#byId.get(id ?? '');
  }

  withContext(cdp: Cdp, contextId: number | undefined): Frame | undefined {
    return this.list().find((frame) => frame.cdp === cdp && frame.contextId === contextId);
  }

  parentIdOf(frameId: string): string | undefined {
    return this.#parents.get(frameId);
  }

  /** The iframe elements around a frame, innermost first. */
  async ownersOf(frame: Frame): Promise<{ frame: Frame; ref: string }[]> {
    const parent = this.find(this.#parents.get(frame.id));
    return parent
      ? [{ frame: parent, ref: await parent.refOfOwner(frame) }, ...(await this.ownersOf(parent))]
      : [];
  }

  follow(cdp: Cdp): void {
    const remove = (isGone: (frame: Frame) => boolean): void => {
      for (const frame of this.list()) if (frame.cdp === cdp && isGone(frame)) this.#remove(frame);
    };
    cdp.on('Runtime.executionContextCreated', ({ context }) => {
      if (!(context.auxData as { isDefault?: boolean } | undefined)?.isDefault) return;
      const frame = new Frame(cdp, context, this.#nextPrefix(), this.#bound);
      const earlier = this.find(frame.id);
      if (earlier) this.#remove(earlier);
      this.#byId.set(frame.id, frame);
      this.emit('added', frame);
    });
    cdp.on('Runtime.executionContextDestroyed', (event) =>
      remove(({ uniqueId }) => uniqueId === event.executionContextUniqueId),
    );
    cdp.on('Runtime.executionContextsCleared', () => remove(() => true));
    cdp.on('Inspector.targetCrashed', () => remove(() => true));
    cdp.on('closed', () => remove(() => true));
    cdp.on('Page.frameAttached', ({ frameId, parentFrameId }) => this.#parents.set(frameId, parentFrameId));
    cdp.on(
      'Page.frameDetached',
      ({ frameId, reason }) => reason === 'remove' && this.#parents.delete(frameId),
    );
    cdp.on('Page.frameNavigated', ({ frame: { id, parentId } }) => {
      if (parentId) this.#parents.set(id, parentId);
      else this.#parents.clear();
    });
  }

  #remove(frame: Frame): void {
    this.#byId.delete(frame.id);
    this.emit('removed', frame);
  }
}
