// Finds the services that an app has made so far. Asking an injector for one could make it.
import type { Callable } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { framesOf, isLibraryUrl } from '../../sources/stack.ts';
import { type Bag, isFunction, isObject } from '../../values/kinds.ts';
import { peek } from '../../values/peek.ts';
import { ng } from './runtime.ts';

const verdicts = new WeakMap<object, boolean>();

export function rootElements(): Element[] {
  return [...document.querySelectorAll('[ng-version]')];
}

/** The instances in the injectors of the app's roots. */
export function rootServices(): Bag[] {
  const api = ng();
  const injectors = rootElements().flatMap(
    (root) => attempt(() => api?.ɵgetInjectorResolutionPath?.(api.getInjector(root))) ?? [],
  );
  return injectors.flatMap(({ records = [] }) =>
    [...records].flatMap(([, record]) => (isObject(record?.value) ? [record.value] : [])),
  );
}

export function serviceWith(...methods: string[]): Bag | undefined {
  return rootServices().find((service) => methods.every((name) => isFunction(peek(service, name))));
}

/** An app that uses zone.js renders only after work that has run in Angular's zone. */
export function inZone<Result>(work: () => Result): Result {
  const zone = 'Zone' in globalThis ? serviceWith('run', 'runOutsideAngular') : undefined;
  return zone ? ((zone.run as Callable)(work) as Result) : work();
}

export function isOwnService(service: unknown): service is Bag {
  const type = isObject(service) ? peek(service, 'constructor') : undefined;
  if (!isFunction(type) || !Object.hasOwn(type, 'ɵprov')) return false;
  const verdict = verdicts.get(type) ?? isCompiledWithApp(type);
  verdicts.set(type, verdict);
  return verdict;
}

/**
 * Angular records no file for a service, but the factory that it generates takes the class to make. Given `Error`,
 * the factory returns or throws a stack with its own script in it, and runs none of the app's code.
 */
function isCompiledWithApp(type: object): boolean {
  const factory = peek(type, 'ɵfac');
  let made: unknown;
  try {
    made = isFunction(factory) && factory(Error);
  } catch (error) {
    made = error;
  }
  const frame = framesOf((made as Partial<Error>).stack).findLast(({ name }) => /_Factory\b/.test(name));
  return frame !== undefined && !isLibraryUrl(frame.url);
}
