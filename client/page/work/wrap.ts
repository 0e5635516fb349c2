import { enter, finish, type Plan, schedule, type Step, workObserver } from './work.ts';

type Method<This> = (this: This, ...args: unknown[]) => unknown;
type Around<This> = (proceed: (args: unknown[]) => unknown, args: unknown[], self: This) => unknown;

/**
 * Wraps a method with `around`, if this browser has it. A proxy keeps the method's name and makes
 * it look native.
 */
export function wrap<Owner extends object>(
  owner: Owner | undefined,
  name: string,
  around: Around<Owner>,
): void {
  const original = owner && (Reflect.get(owner, name) as Method<Owner> | undefined);
  if (!original) return;
  const apply = (_: unknown, self: Owner, args: unknown[]): unknown =>
    around((given) => Reflect.apply(original, self, given), args, self);
  Reflect.set(owner, name, new Proxy(original, { apply }));
}

/** Wraps the constructor of a global class with `around`, as `wrap` does a method. Subclasses keep working. */
export function wrapConstructor(
  name: string,
  around: (proceed: (args: unknown[]) => object, args: unknown[]) => object,
): void {
  const construct = (original: new () => object, args: unknown[], subclass: new () => object): object =>
    around((given) => Reflect.construct(original, given, subclass) as object, args);
  Reflect.set(globalThis, name, new Proxy(Reflect.get(globalThis, name) as new () => object, { construct }));
}

/** Calls `listener` with each new instance of a global class. */
export function onConstruct<Name extends 'MessageChannel' | 'WebSocket' | 'EventSource'>(
  name: Name,
  listener: (instance: InstanceType<(typeof globalThis)[Name]>) => void,
): void {
  wrapConstructor(name, (proceed, args) => {
    const instance = proceed(args) as InstanceType<(typeof globalThis)[Name]>;
    listener(instance);
    return instance;
  });
}

/** Code that awaits the returned promise counts as part of the step. */
export function followPromise<Value>(promise: Promise<Value>, step: Step | undefined): Promise<Value> {
  workObserver.onPromise?.(promise);
  return promise.finally(() => {
    enter(step);
    finish(step);
  });
}

export function followPromises(owner: object | undefined, names: string[], plan: Plan): void {
  for (const name of names) {
    wrap(owner, name, (proceed, args) =>
      followPromise(
        Promise.resolve(proceed(args)),
        schedule(() => plan),
      ),
    );
  }
}

/**
 * Counts the listeners of these events as part of the step. The first event in `last` ends the
 * step.
 */
export function followEvents(
  target: EventTarget,
  step: Step | undefined,
  during: string[],
  last: string[],
): void {
  const following = new AbortController();
  for (const type of [...during, ...last]) {
    const mark = (event: Event): void => {
      enter(step, event);
      if (!last.includes(type)) return;
      finish(step);
      following.abort();
    };
    target.addEventListener(type, mark, { capture: true, signal: following.signal });
  }
}
