import type { AppSession } from '../../../apps/bridge/app-session.ts';
import type { ParamsOf, Peer, ResultOf } from '../../../apps/bridge/peer.ts';
import { messageOf } from '../../../base/errors.ts';
import { isRecord } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import { valueAt } from '../previews.ts';
import { explain, needsVersion } from './errors.ts';
import type { Found, NeoMethods, Values } from './methods.ts';
import { isReadRequest, READ_METHODS } from './reads.ts';

export type { Found, Values };

interface Facts {
  canCall?: boolean;
  /** Components that are kept only so that their removal can be undone. To an agent they are gone. */
  removed: Set<string>;
}

const facts = new WeakMap<AppSession, Facts>();
const ID_PARAMS = ['id', 'componentId', 'rootId', 'parentId', 'providerId', 'storeId'];

const isDataPath = (path: string): boolean => /^data(\.|$)/.test(path);

/** The requests that a Neo.mjs client takes, without their differences between versions. */
export class NeoApp {
  readonly session: AppSession;
  /** Sends requests as they are, without the checks and the error handling of `send`. */
  readonly peer: Peer<NeoMethods>;
  readonly #signal?: AbortSignal;
  readonly #facts: Facts;

  /** Writes pass no signal: once sent, they must reach the history. */
  constructor({ session, signal }: { session: AppSession; signal?: AbortSignal }) {
    this.session = session;
    this.peer = session.peer();
    this.#signal = signal;
    this.#facts = facts.get(session) ?? { removed: new Set() };
    facts.set(session, this.#facts);
  }

  get removed(): Set<string> {
    return this.#facts.removed;
  }

  /** Throws every failure, also those that Neo.mjs gives as results. */
  async send<Name extends keyof NeoMethods>(
    method: Name,
    params: ParamsOf<NeoMethods[Name]>,
    repeatable = isReadRequest(method, params),
  ): Promise<ResultOf<NeoMethods[Name]>> {
    const gone = ID_PARAMS.map((name) => valueAt(params, name))
      .filter((id) => typeof id === 'string')
      .find((id) => this.removed.has(id));
    if (gone) throw explain(`Instance not found: ${gone}`);

    let result: ResultOf<NeoMethods[Name]>;
    try {
      result = await this.peer.request(method, params, { signal: this.#signal, repeatable });
    } catch (error) {
      throw error instanceof ToolError && error.code === 'APP_ERROR' ? explain(error.message) : error;
    }
    if (isRecord(result) && result.success === false && method !== 'get_record')
      throw explain(String(result.error));
    return result;
  }

  /** Whether the client has `call_method`, which came with dotted paths in 12.1. */
  async canCall(): Promise<boolean> {
    // Unlike a request that fails, this one logs no error in the app.
    const probe = { className: 'Neo.ai.client.InstanceService', methodName: 'callMethod' };
    const ask = () => this.peer.request('get_method_source', probe, { repeatable: true });
    this.#facts.canCall ??= valueAt(await ask(), 'success') !== false;
    return this.#facts.canCall;
  }

  async requireCalls(tool: string): Promise<void> {
    if (!(await this.canCall())) throw needsVersion(tool, '12.1');
  }

  call<Result>(id: string, method: string, ...args: unknown[]): Promise<Result> {
    return this.#invoke({ id, method, args }, READ_METHODS.has(method));
  }

  /** The App Worker is an instance too, and has the session's id. */
  callWorker<Result>(method: string, ...args: unknown[]): Promise<Result> {
    return this.call(this.session.id, method, ...args);
  }

  /** Calls a method on the main thread of one window, which the client's own services cannot choose. */
  callMain<Result>(windowId: string, className: string, method: string, data: Values = {}): Promise<Result> {
    const message = {
      action: 'remoteMethod',
      remoteClassName: className,
      remoteMethod: method,
      data,
      windowId,
    };
    const call = { id: this.session.id, method: 'promiseMessage', args: [windowId, message] };
    return this.#invoke(call, READ_METHODS.has(method));
  }

  async read(id: string, paths: string[]): Promise<Values> {
    const values = await this.#ask(id, paths);
    const unanswered = paths.filter((path) => path.includes('.') && !(path in values));
    if (unanswered.length === 0 || (await this.canCall())) return values;

    const roots = await this.#ask(id, [...new Set(unanswered.map((path) => path.replace(/\..*/s, '')))]);
    return { ...values, ...Object.fromEntries(unanswered.map((path) => [path, valueAt(roots, path)])) };
  }

  async find<Properties = Values>(selector: Values, returnProperties = ['id']): Promise<Found<Properties>[]> {
    const { instances } = await this.send('find_instances', {
      selector,
      returnProperties,
    });
    return instances.filter(({ id }) => !this.removed.has(id)) as Found<Properties>[];
  }

  async query<Properties = Values>(
    selector: Values,
    returnProperties = ['id'],
    rootId?: string,
  ): Promise<Found<Properties>[]> {
    const params = { selector, returnProperties, rootId };
    const { components } = await this.send('query_component', params);
    return components.filter(({ id }) => !this.removed.has(id)) as Found<Properties>[];
  }

  /** Throws unless the id is a component's, and gives its window. */
  async windowOf(componentId: string): Promise<string> {
    const [found] = await this.query<{ windowId: string }>({ id: componentId }, ['windowId']);
    if (!found) throw explain(`Component not found: ${componentId}`);
    return found.properties.windowId;
  }

  /** Waits for the DOM to catch up with a change. A hidden tab draws nothing, so not for long. */
  async rendered(): Promise<void> {
    const isIdle = async () => (await this.query({ isVdomUpdating: true })).length === 0;
    // The change itself is made, so a failure here must not be taken for its failure.
    await until(isIdle, 500).catch(() => undefined);
  }

  async #invoke<Result>(call: ParamsOf<NeoMethods['call_method']>, repeatable: boolean): Promise<Result> {
    return (await this.send('call_method', call, repeatable)).result as Result;
  }

  async #ask(id: string, properties: string[]): Promise<Values> {
    try {
      return (await this.send('get_instance_properties', { id, properties })).properties;
    } catch (error) {
      // A provider's data is a proxy, which the client can serialize only as part of the provider.
      const [ofData, others] = [
        properties.filter(isDataPath),
        properties.filter((path) => !isDataPath(path)),
      ];
      if (ofData.length === 0 || !messageOf(error).includes('config.get is not a function')) throw error;
      const provider = await this.send('inspect_state_provider', { providerId: id });
      return {
        ...(await this.#ask(id, others)),
        ...Object.fromEntries(ofData.map((path) => [path, valueAt(provider, path)])),
      };
    }
  }
}

/** Asks until the answer is yes, or time is up. */
export async function until(
  isDone: () => boolean | Promise<boolean>,
  timeoutMs: number,
  intervalMs = 10,
): Promise<boolean> {
  const deadline = performance.now() + timeoutMs;
  while (!(await isDone())) {
    if (performance.now() > deadline) return false;
    await new Promise((resolve) => setTimeout(resolve, intervalMs));
  }
  return true;
}
