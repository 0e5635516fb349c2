import {
  BroadcastChannel,
  getEnvironmentData,
  type MessagePort,
  receiveMessageOnPort,
  setEnvironmentData,
} from 'node:worker_threads';

const MAX_ENTRIES = 1000;

/** A small map that the main thread writes, and that every worker thread can read. */
export class SharedMap<Value> {
  readonly #name: string;
  readonly #channel: BroadcastChannel;
  #entries: Map<string, Value>;

  constructor(name: string) {
    this.#name = `sightline:${name}`;
    this.#channel = new BroadcastChannel(this.#name).unref();
    this.#entries =
      (getEnvironmentData(this.#name) as Map<string, Value> | undefined) ?? new Map<string, Value>();
    this.#channel.onmessage = (event) => (this.#entries = (event as { data: Map<string, Value> }).data);
  }

  /** Changes that are still queued are taken first, because a call on another port can overtake them. */
  get(key: string): Value | undefined {
    const next = () => receiveMessageOnPort(this.#channel as unknown as MessagePort);
    for (let change = next(); change; change = next()) this.#entries = change.message as Map<string, Value>;
    return this.#entries.get(key);
  }

  set(key: string, value: Value): void {
    this.replace([...this.#entries, [key, value]]);
  }

  replace(entries: [string, Value][]): void {
    this.#entries = new Map(entries.slice(-MAX_ENTRIES));
    setEnvironmentData(this.#name, this.#entries);
    this.#channel.postMessage(this.#entries);
  }
}
