import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../services/base/errors.ts';
import type { HostFile } from '../../services/base/host-file.ts';
import type { Result } from '../../services/core/catalog/operations.ts';
import { connectHttp, connectShim, type TestAgent } from '../../services/testing/mcp-client.ts';

/** Longer than any time-out of the host's, so a call that takes this long has hung. */
const HANG_MS = 55_000;
const PAUSE_MS = 400;

export interface Tally {
  calls: number;
  failures: Map<string, number>;
  crossed: number;
  hung: number;
  remembered: string[];
}

interface Role {
  name: string;
  transport: 'stdio' | 'http';
  /** Set for an agent that has a page of its own in the host's browser. */
  pageUrl?: string;
}

/** Works without end, and checks each reply against a value that only its own call could have carried. */
export class SoakAgent {
  readonly role: Role;
  readonly #host: { home: string; address: HostFile };
  readonly #tally: Tally;
  #connection?: TestAgent;
  #hasPage = false;

  constructor(role: Role, host: { home: string; address: HostFile }, tally: Tally) {
    this.role = role;
    this.#host = host;
    this.#tally = tally;
  }

  get shimPid(): number | undefined {
    return (this.#connection?.client.transport as { pid?: number | null } | undefined)?.pid ?? undefined;
  }

  async work(until: number, pick: <Item>(items: Item[]) => Item): Promise<void> {
    const tasks = [
      () => this.#writeAndRead(pick),
      () => this.#remember(),
      () => this.#script(),
      () => this.#browse(),
    ];
    while (Date.now() < until) {
      await pick(tasks)().catch((error: unknown) => this.#noteFailure(messageOf(error)));
      await sleep(PAUSE_MS);
    }
    await this.hangUp();
  }

  async hangUp(): Promise<void> {
    const connection = this.#connection;
    this.#connection = undefined;
    await connection?.close();
  }

  async #call<Value>(tool: string, args: object = {}): Promise<Value> {
    const { name, transport } = this.role;
    this.#connection ??= await (transport === 'stdio' ? connectShim : connectHttp)(this.#host, { name });
    const value = (await this.#connection.call(tool, args, { timeout: HANG_MS })) as Value;
    this.#tally.calls++;
    return value;
  }

  #expect(actual: unknown, wanted: string): void {
    if (actual !== wanted) this.#tally.crossed++;
  }

  async #noteFailure(message: string): Promise<void> {
    const code = /"code":"(\w+)"/.exec(message)?.[1];
    const kind = code && code !== 'INTERNAL' ? code : message.slice(0, 120);
    this.#tally.failures.set(kind, (this.#tally.failures.get(kind) ?? 0) + 1);
    if (message.includes('Request timed out')) this.#tally.hung++;
    if (!code) await this.hangUp();
  }

  async #writeAndRead(pick: <Item>(items: Item[]) => Item): Promise<void> {
    const { sessions } = await this.#call<Result<'neural-link', 'healthcheck'>>('healthcheck', {
      maxTokens: 20_000,
    });
    if (sessions.length === 0) return;
    const sessionId = pick(sessions).id;
    const { stores } = await this.#call<{ stores: { id: string }[] }>('list_stores', { sessionId });
    if (!stores[0]) return;
    const [providerId, path, mark] = [stores[0].id, `marks.${this.role.name}`, randomUUID()];
    await this.#call('modify_state_provider', { sessionId, providerId, data: { [path]: mark } });
    this.#expect(
      (await this.#call<{ data: unknown }>('inspect_state_provider', { sessionId, providerId, path })).data,
      mark,
    );
  }

  async #remember(): Promise<void> {
    const memory = { prompt: 'Soak', thought: '', response: randomUUID(), sessionId: this.role.name };
    this.#expect((await this.#call<{ sessionId: string }>('add_memory', memory)).sessionId, this.role.name);
    this.#tally.remembered.push(memory.response);
  }

  async #script(): Promise<void> {
    const mark = randomUUID();
    this.#expect(
      (await this.#call<{ result: unknown }>('run_script', { code: `return '${mark}'` })).result,
      mark,
    );
  }

  async #browse(): Promise<void> {
    const { pageUrl: url } = this.role;
    if (!url) return;
    if (!this.#hasPage) {
      const { pages } = await this.#call<Result<'browser', 'list_pages'>>('list_pages');
      await this.#call(pages.length > 0 ? 'navigate_page' : 'open_page', { url });
    }
    this.#hasPage = false;
    const mark = randomUUID();
    await this.#call('click', { target: { role: 'button', name: 'Count' } });
    this.#expect(
      (await this.#call<{ result: unknown }>('evaluate', { expression: `'${mark}'` })).result,
      mark,
    );
    this.#hasPage = true;
  }
}
