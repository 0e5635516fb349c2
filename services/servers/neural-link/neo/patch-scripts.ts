import { Script } from 'node:vm';
import { messageOf } from '../../../base/errors.ts';
import { ToolError } from '../../../base/tool-error.ts';

// The client evaluates a patch's source as an expression. Ours also keep each version of the method in the
// worker, because the original closes over its module and so cannot be made again from its text.

/** The field of the App Worker that holds a `Patched` for each method that was ever patched. */
export const REGISTRY = 'sightlinePatches';
export const MOVED = 'The method has changed since';

export interface Method {
  className: string;
  methodName: string;
}

export interface Patched extends Method {
  /** The index of the running version. The original is 0. */
  current: number;
  /** Names that the latest patch uses and the worker's global scope lacks. */
  unseen: string[];
}

export function keyOf({ className, methodName }: Method): string {
  return `${className}#${methodName}`;
}

/** Compiles without running. */
function syntaxErrorIn(expression: string): string | undefined {
  try {
    new Script(`(${expression})`);
    return undefined;
  } catch (error) {
    return messageOf(error);
  }
}

/** An expression for a function or a method in shorthand, in which `super` works. */
export function functionExpression(text: string): string {
  const source = text.trim().replace(/[;,]$/, '');
  const asMethod = `Object.values({__proto__: Object.getPrototypeOf(proto), ${source}\n}).at(-1)`;
  const isExpression =
    /^(async\s+)?function\b/.test(source) ||
    !/^(async\s+)?(\*\s*)?[\w$]+\s*\(/.test(source) ||
    /^async\s*\(/.test(source);
  const expression = isExpression ? `(${source}\n)` : asMethod;
  const problem = syntaxErrorIn(expression);
  if (problem === undefined) return expression;
  if (isExpression && syntaxErrorIn(asMethod) === undefined) return asMethod;
  throw new ToolError(
    'INVALID_ARGUMENT',
    `The source does not compile: ${problem}.`,
    problem.includes('Private')
      ? 'A patch stands outside its class, so it cannot use #private members. The old code stays.'
      : 'Pass one whole method or function. The old code stays.',
  );
}

function script(method: Method, body: string): string {
  return `(() => {
    const method = ${JSON.stringify(method)}, name = method.methodName, target = Neo.ns(method.className);
    const proto = target.prototype ?? target.constructor.prototype;
    const own = Object.hasOwn(proto, name) ? proto[name] : null;
    const registry = (Neo.worker.App.${REGISTRY} ??= {}), key = ${JSON.stringify(keyOf(method))};
    ${body}
  })()`;
}

export function patchScript(method: Method, expression: string, freeNames: string[]): string {
  return script(
    method,
    `const next = ((method, name, target, own, registry, key) => ${expression})();
    if (typeof next !== 'function') return next;
    const patched = (registry[key] ??= { ...method, versions: [own] });
    patched.current = patched.versions.push(next) - 1;
    patched.unseen = ${JSON.stringify(freeNames)}.filter((free) => free !== 'proto' && !(free in globalThis));
    return next;`,
  );
}

/** The client marks and installs whatever it is given, which the original has to be spared afterwards. */
export function switchScript(method: Method, from: number, to: number): string {
  return script(
    method,
    `const patched = registry[key], next = patched.versions[${to}];
    if (own !== patched.versions[${from}]) throw new Error(${JSON.stringify(MOVED)});
    patched.current = ${to};
    if (${to} === 0) queueMicrotask(() => (next ? delete next.$isPatched && delete next.$originalSource : delete proto[name]));
    return next ?? function () {};`,
  );
}
