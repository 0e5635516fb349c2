import type { Failure } from '../../base/tool-error.ts';

/** All that a script can reach outside QuickJS. */
export interface GuestHost {
  /** `path` is `sleep`, `tools.NAME` or `SERVICE.METHOD`. */
  request(id: number, path: string, argsJson: string): void;
  log(line: string): void;
  finish(succeeded: boolean, json: string): void;
}

export interface Guest {
  run(script: () => Promise<unknown>): void;
  settle(id: number, succeeded: boolean, json: string): void;
}

export interface Thrown {
  message: string;
  stack?: string;
  code?: string;
  hint?: string;
}

/**
 * Sets up a script's globals. Its source text is evaluated inside QuickJS, so it may use nothing but its
 * parameters and the language itself.
 */
export function installGuest(host: GuestHost, methodsByObject: Record<string, string[]>): Guest {
  // Further calls queue here, in the script's own memory, so that no script can flood the host.
  const MAX_IN_FLIGHT = 32;
  const { parse, stringify } = JSON;
  const inFlight = new Map<number, (succeeded: boolean, value: unknown) => void>();
  const queued: (() => void)[] = [];
  let lastId = 0;

  /**
   * A promise that records whether the script awaited it, because QuickJS does not report unhandled
   * rejections.
   */
  class Reply extends Promise<unknown> {
    isHeard = false;

    override then<Value, Recovery>(
      onValue?: ((value: unknown) => Value | PromiseLike<Value>) | null,
      onError?: ((error: unknown) => Recovery | PromiseLike<Recovery>) | null,
    ): Promise<Value | Recovery> {
      this.isHeard = true;
      return super.then(onValue, onError);
    }
  }
  const failedUnheard = new Map<Reply, string>();

  function request(path: string, args: unknown[]): Promise<unknown> {
    // The error is created now, so that its stack includes the script's line.
    const error = new Error();
    const reply: Reply = new Reply((resolve, reject) => {
      const json = stringify(args.slice(0, args.findLastIndex((arg) => arg !== undefined) + 1));
      const send = (): void => {
        inFlight.set(++lastId, (succeeded, value) => {
          if (succeeded) {
            resolve(value);
            return;
          }
          const { error: message, ...details } = value as Failure;
          if (!reply.isHeard) failedUnheard.set(reply, `${path} failed, and was not awaited: ${message}`);
          reject(Object.assign(error, { name: 'ToolError', message, ...details, tool: path }));
        });
        host.request(lastId, path, json);
      };
      if (inFlight.size < MAX_IN_FLIGHT) send();
      else queued.push(send);
    });
    return reply;
  }

  /** A JSON replacer for values that `JSON.stringify` would turn into `{}` or reject. */
  function plain(_key: string, value: unknown): unknown {
    if (typeof value === 'bigint') return String(value);
    if (typeof value !== 'object') return value;
    if (value instanceof Map) return Object.fromEntries(value);
    if (value instanceof Set) return [...value];
    if (value instanceof Error) return Object.assign({ name: value.name, message: value.message }, value);
    if (value instanceof RegExp) return String(value);
    return value instanceof Promise ? '[a promise that was not awaited]' : value;
  }

  const isData = (value: unknown): boolean => typeof value === 'object' && !(value instanceof Error);

  function show(value: unknown): string {
    if (!isData(value)) return String(value);
    try {
      return stringify(value, plain);
    } catch {
      return '[an object that is not JSON]';
    }
  }

  function describe(thrown: unknown): Thrown {
    if (!(thrown instanceof Error)) return { message: `The script threw ${show(thrown)}` };
    const { tool, code, hint } = thrown as Error & Partial<Failure> & { tool?: string };
    return { message: `${tool ?? thrown.name}: ${thrown.message}`, stack: thrown.stack, code, hint };
  }

  const logger =
    (prefix: string) =>
    (...values: unknown[]) =>
      host.log(prefix + values.map(show).join(' '));
  const log = logger('');
  const globals: Record<string, object> = {
    console: {
      log,
      info: log,
      debug: log,
      dir: log,
      table: log,
      warn: logger('[warn] '),
      error: logger('[error] '),
    },
    sleep: (ms: unknown) => request('sleep', [ms]),
  };

  for (const [name, methods] of Object.entries(methodsByObject)) {
    const method =
      (key: string) =>
      (...args: unknown[]) =>
        request(`${name}.${key}`, args);
    // Unknown names are sent to the host too, because its error is more useful than "not a
    // function".
    globals[name] = new Proxy(Object.fromEntries(methods.map((key) => [key, method(key)])), {
      get: (known, key): unknown =>
        typeof key === 'symbol' || key in known || key === 'then' || key === 'toJSON'
          ? Reflect.get(known, key)
          : method(key),
    });
  }
  Object.assign(globalThis, globals);

  return {
    run(script) {
      script()
        .then((result) => {
          for (const [{ isHeard }, note] of failedUnheard) if (!isHeard) host.log(`[sightline] ${note}`);
          host.finish(true, stringify({ result }, plain));
        })
        .catch((thrown: unknown) => host.finish(false, stringify(describe(thrown))));
    },
    settle(id, succeeded, json) {
      const waiter = inFlight.get(id);
      inFlight.delete(id);
      queued.shift()?.();
      waiter?.(succeeded, parse(json));
    },
  };
}
