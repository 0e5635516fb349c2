import { isRecord } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import type { ToolSpec } from '../catalog/spec.ts';
import type { ListedTool } from '../catalog/tool-sets.ts';
import type { AnyToolServer, Call, Caller, Destination, Handler, Preview } from './call.ts';

type Arguments = Record<string, unknown>;

/** Finds the handlers behind a listed tool. */
export class Dispatch {
  readonly #servers = new Map<string, AnyToolServer>();

  add(server: AnyToolServer): void {
    this.#servers.set(server.name, server);
  }

  locate([tool]: ListedTool, args: Arguments, caller: Caller): Destination {
    return this.#servers.get(tool.server)?.locate?.(tool.name, args, caller) ?? {};
  }

  async preview([tool]: ListedTool, args: Arguments, call: Call): Promise<Preview | undefined> {
    const handler = this.#handlerOf(tool);
    return typeof handler === 'function' ? undefined : handler.preview(args, call);
  }

  run(tools: ListedTool, args: Arguments, call: Call): Promise<unknown> {
    return tools.length === 1 ? this.#runOne(tools[0], args, call) : this.#runShared(tools, args, call);
  }

  async #runOne(tool: ToolSpec, args: Arguments, call: Call): Promise<unknown> {
    const handler = this.#handlerOf(tool);
    return await (typeof handler === 'function' ? handler(args, call) : handler.run(args, call));
  }

  /**
   * Runs a tool that several servers share. The first server's result keeps its shape, and the
   * others' results go under `servers`.
   */
  async #runShared(tools: ListedTool, args: Arguments, call: Call): Promise<unknown> {
    const outcomes = await Promise.allSettled(tools.map((tool) => this.#runOne(tool, args, call)));
    const [first] = outcomes;
    if (first?.status === 'rejected' && outcomes.every(({ status }) => status === 'rejected')) {
      throw first.reason;
    }
    const results = outcomes.map((outcome): Arguments => {
      if (outcome.status === 'rejected') {
        return { status: 'unhealthy', ...ToolError.from(outcome.reason).toJSON() };
      }
      return isRecord(outcome.value) ? outcome.value : { result: outcome.value };
    });
    // A server that was never configured does not lower the overall status.
    const statuses = new Set(
      results.flatMap(({ status, configured }) => (configured === false ? [] : status)),
    );
    return {
      ...results[0],
      ...(statuses.size > 1 && { status: 'degraded' }),
      servers: Object.fromEntries(
        tools.map(({ server }, index) => [server, results[index]] as const).slice(1),
      ),
    };
  }

  #handlerOf({ server, name }: ToolSpec): Handler<Arguments, unknown> {
    // The cast is safe, because the arguments were validated against the spec that the handler's
    // types are generated from.
    const handlers = this.#servers.get(server)?.tools as
      Record<string, Handler<Arguments, unknown>> | undefined;
    const handler = handlers?.[name];
    if (!handler) throw new Error(`${server} has no handler for ${name}`);
    return handler;
  }
}
