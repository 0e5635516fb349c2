import type { Callable } from '../core/adapter.ts';
import { NativeProxy } from '../values/proxies.ts';

type Around<This> = (proceed: () => unknown, args: unknown[], self: This) => unknown;

/** Puts wrappers around methods and setters for the length of a trace, and then puts the originals back. */
export class Interceptions {
  readonly #restorers: (() => void)[] = [];
  #isActive = true;

  method<Owner extends object>(owner: Owner | undefined, name: string, around: Around<Owner>): void {
    this.#replace(owner, name, 'value', around);
  }

  setter<Owner extends object>(owner: Owner | undefined, name: string, around: Around<Owner>): void {
    this.#replace(owner, name, 'set', around);
  }

  restore(): void {
    this.#isActive = false;
    for (const restore of this.#restorers.splice(0)) restore();
  }

  #replace<Owner extends object>(
    owner: Owner | undefined,
    name: string,
    part: 'value' | 'set',
    around: Around<Owner>,
  ): void {
    const current = (): unknown =>
      Reflect.get(Object.getOwnPropertyDescriptor(owner ?? {}, name) ?? {}, part);
    const original = current() as Callable | undefined;
    if (!owner || typeof original !== 'function') return;
    const wrapper = new NativeProxy(original, {
      apply: (_, self: Owner, args: unknown[]) => {
        const proceed = (): unknown => Reflect.apply(original, self, args);
        return this.#isActive ? around(proceed, args, self) : proceed();
      },
    });
    Reflect.defineProperty(owner, name, { [part]: wrapper });
    // If the app has put its own wrapper around this one meanwhile, the app's must stay.
    this.#restorers.push(
      () => current() === wrapper && Reflect.defineProperty(owner, name, { [part]: original }),
    );
  }
}
