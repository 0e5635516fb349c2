import { type QuickJSContext, type QuickJSHandle, Scope } from 'quickjs-emscripten-core';
import { messageOf } from '../../base/errors.ts';
import { isRecord } from '../../base/json/json.ts';
import { ToolError } from '../../base/tool-error.ts';
import { compile } from './compile.ts';
import type { Engine } from './engine.ts';
import { type GuestHost, installGuest, type Thrown } from './guest.ts';
import type { Outcome } from './protocol.ts';
import { lineOf, neverSettles, outOfMemory, requireSmall, SCRIPT_FILE, uncaught } from './script-errors.ts';

/**
 * This is well below the worker's stack size, so that runaway recursion throws an ordinary error.
 */
const STACK_BYTES = 1024 * 1024;

export interface World {
  methodsByObject: Record<string, string[]>;
  /** Calls a tool or service, and returns the result as JSON text. */
  request(path: string, args: unknown[]): Promise<string>;
  log(line: string): void;
  isStopped(): boolean;
}

export interface Ending {
  outcome: Outcome;
  line?: number;
}

/** One script, in a QuickJS runtime of its own. */
export class Sandbox {
  readonly #engine: Engine;
  readonly #world: World;
  readonly #scope = new Scope();
  readonly #context: QuickJSContext;
  readonly #codesSeen = new Set<string>();
  #ending?: Ending;
  #pending = 0;
  #wasCutShort = false;
  #resolve?: (ending: Ending) => void;

  constructor(engine: Engine, world: World) {
    this.#engine = engine;
    this.#world = world;
    const runtime = this.#scope.manage(engine.quickJs.newRuntime({ maxStackSizeBytes: STACK_BYTES }));
    runtime.setInterruptHandler(() => world.isStopped() || engine.memory.exhausted);
    this.#context = this.#scope.manage(runtime.newContext());
  }

  run(code: string): Promise<Ending> {
    return new Promise((resolve) => {
      this.#resolve = resolve;
      this.#turn(() => {
        const source = compile(code);
        if (typeof source !== 'string') this.#failWith(source);
        else this.#callGuest(this.#installGuest(), 'run', this.#evaluate(source, SCRIPT_FILE));
      });
    });
  }

  /** Whether it left nothing behind that could act in, or break, the next script. */
  get endedCleanly(): boolean {
    return this.#pending === 0 && !this.#wasCutShort;
  }

  dispose(): void {
    this.#scope.dispose();
  }

  #installGuest(): QuickJSHandle {
    const context = this.#context;
    const host = this.#scope.manage(context.newObject());
    const text = (handle: QuickJSHandle): string => context.getString(handle);
    const functions: Record<keyof GuestHost, (a: QuickJSHandle, b: QuickJSHandle, c: QuickJSHandle) => void> =
      {
        request: (id, path, json) => void this.#request(guest, context.getNumber(id), text(path), text(json)),
        log: (line) => this.#world.log(text(line)),
        finish: (succeeded, json) => this.#finish(context.dump(succeeded) === true, text(json)),
      };
    for (const [name, run] of Object.entries(functions)) {
      context.newFunction(name, run).consume((handle) => context.setProp(host, name, handle));
    }
    const names = JSON.stringify(this.#world.methodsByObject);
    const install = this.#evaluate(`(host) => (${installGuest.toString()})(host, ${names})`, 'sightline.js');
    const guest = this.#scope.manage(context.callFunction(install, context.undefined, host).unwrap());
    return guest;
  }

  async #request(guest: QuickJSHandle, id: number, path: string, argsJson: string): Promise<void> {
    this.#pending++;
    const answer = async (): Promise<string> => {
      requireSmall(argsJson, 'An argument');
      return this.#world.request(path, JSON.parse(argsJson) as unknown[]);
    };
    const { succeeded, json } = await answer().then(
      (value) => ({ succeeded: true, json: value }),
      (cause: unknown) => {
        const error = ToolError.from(cause);
        this.#codesSeen.add(error.code);
        return { succeeded: false, json: JSON.stringify(error) };
      },
    );
    this.#pending--;
    this.#turn(() => {
      const context = this.#context;
      Scope.withScope((scope) => {
        const args = [
          context.newNumber(id),
          succeeded ? context.true : context.false,
          context.newString(json),
        ];
        this.#callGuest(guest, 'settle', ...args.map((handle) => scope.manage(handle)));
      });
    });
  }

  #finish(succeeded: boolean, json: string): void {
    try {
      requireSmall(json, succeeded ? "The script's result" : "The script's error");
      if (succeeded) this.#ending ??= { outcome: { json } };
      else this.#failWith(JSON.parse(json) as Thrown);
    } catch (error) {
      this.#fail(ToolError.from(error));
    }
  }

  /** Enters the script, runs it until it has to wait, and sees whether it has ended. */
  #turn(enter: () => void): void {
    if (this.#hasEnded()) return;
    try {
      enter();
      while (!this.#hasEnded() && this.#context.runtime.hasPendingJob()) {
        this.#context.runtime.executePendingJobs(1).unwrap();
      }
      if (this.#pending === 0) this.#fail(neverSettles());
    } catch (error) {
      this.#wasCutShort = true;
      // What QuickJS threw is the cause of the error that its wrapper throws.
      const cause = error instanceof Error && isRecord(error.cause) ? error.cause : {};
      const name = typeof cause.name === 'string' ? `${cause.name}: ` : '';
      this.#failWith({ message: name + messageOf(error), stack: String(cause.stack) });
    }
    if (this.#ending) this.#resolve?.(this.#ending);
  }

  #hasEnded(): boolean {
    return this.#ending !== undefined;
  }

  #evaluate(source: string, file: string): QuickJSHandle {
    return this.#scope.manage(this.#context.evalCode(source, file, { type: 'global' }).unwrap());
  }

  #callGuest(guest: QuickJSHandle, method: 'run' | 'settle', ...args: QuickJSHandle[]): void {
    this.#context.callMethod(guest, method, args).unwrap().dispose();
  }

  #failWith(thrown: Thrown): void {
    this.#fail(uncaught(thrown, this.#codesSeen), lineOf(thrown.stack));
  }

  /**
   * Once memory is exhausted, QuickJS may be unable to create an error, so any failure is reported
   * as out of memory.
   */
  #fail(error: ToolError, line?: number): void {
    const failure = (this.#engine.memory.exhausted ? outOfMemory() : error).toJSON();
    this.#ending ??= { outcome: { failure }, line };
  }
}
