// Finds React hooks that kept an old value during an action, because their list of dependencies lacks it.
import type { Binding, NodePath } from '@babel/traverse';
import type { CallExpression, Function as FunctionNode, Node } from '@babel/types';
import type { CoveredFunction } from './functions.ts';
import { type LoadedScript, scriptWith, type SourceLocation } from './loaded-script.ts';
import { babel } from './syntax-tree.ts';

const MEMOIZING_HOOK = /\buse(Memo|Callback|Effect|LayoutEffect)\b/;
/** React keeps the second result of these hooks, and the whole result of the others, the same across renders. */
const SETTER_HOOK = /^use(State|Reducer|Transition|ActionState|Optimistic)$/;
const STABLE_HOOK = /^use(Ref|EffectEvent|Id)$/;
const MAX_FUNCTION_LENGTH = 100_000;

export interface StaleHook {
  hook: string;
  missing: string[];
  /** The place of the list of dependencies. */
  location: SourceLocation;
  /** Whether the hook's function ran, or for an effect one that it made, such as a timer's. */
  hasRun: boolean;
}

/** The offsets are those of the hook's function in the script. */
type IncompleteHook = Omit<StaleHook, 'hasRun'> & { start: number; end: number };

const analyses = new WeakMap<LoadedScript, Map<number, IncompleteHook[]>>();

/** A memo or an effect is stale if its component rendered and it did not run again. A callback is if it was called. */
export function findStaleHooks(key: string, functions: CoveredFunction[]): StaleHook[] {
  const script = scriptWith(key);
  if (!script) return [];
  const known = analyses.get(script) ?? new Map<number, IncompleteHook[]>();
  analyses.set(script, known);
  return functions.flatMap((component) => {
    const hooks = known.get(component.start) ?? incompleteHooksIn(script, component);
    known.set(component.start, hooks);
    return hooks.flatMap(({ start, end, ...found }) => {
      const inside = functions.filter((ran) => ran.start >= start && ran.end <= end);
      const hasRunItself = inside.some((ran) => ran.end === end);
      const isStale = found.hook === 'useCallback' ? hasRunItself : !hasRunItself;
      return isStale ? { ...found, hasRun: inside.length > 0 } : [];
    });
  });
}

function incompleteHooksIn(script: LoadedScript, { start, end }: CoveredFunction): IncompleteHook[] {
  const text = end - start > MAX_FUNCTION_LENGTH ? '' : script.code.slice(start, end);
  if (!MEMOIZING_HOOK.test(text) || script.originalAt(start)?.isLibrary) return [];
  const offsetOf = (position?: number | null): number => start + (position ?? 0) - 1;
  const found: IncompleteHook[] = [];
  const visit = (call: NodePath<CallExpression>): void => {
    const hook = calleeNameOf(call.node);
    const [callback, list] = call.get('arguments');
    const component = call.getFunctionParent();
    if (!MEMOIZING_HOOK.test(hook) || !callback?.isFunction() || !list?.isArrayExpression()) return;
    if (!component || component.getFunctionParent()) return;
    const missing = missingDependencies(component, callback, list).map(
      ({ identifier }) => script.originalNameAt(offsetOf(identifier.start)) ?? identifier.name,
    );
    const location = script.originalAt(offsetOf(list.node.start));
    if (missing.length === 0 || !location || location.isLibrary) return;
    found.push({
      hook,
      missing,
      location,
      start: offsetOf(callback.node.start),
      end: offsetOf(callback.node.end),
    });
  };
  try {
    const tree = babel().parse(`(${text})`, { sourceType: 'module', errorRecovery: true });
    babel().traverse(tree, { CallExpression: visit });
  } catch {
    // The text of a method is no expression. A method is no component either.
  }
  return found;
}

function missingDependencies(
  component: NodePath<FunctionNode>,
  callback: NodePath,
  list: NodePath,
): Binding[] {
  const variablesIn = (path: NodePath): Binding[] =>
    Object.values(path.parentPath?.scope.getAllBindings() ?? {}).filter(
      (binding) =>
        binding.scope.getFunctionParent() === component.scope &&
        binding.referencePaths.some((reference) => reference.isDescendant(path)),
    );
  const covered = new Set(variablesIn(list));
  const visited = new Set<Binding>();
  /** A value that is made only from listed or constant values changes only when those do, unless a call made it. */
  const isCovered = (binding: Binding): boolean => {
    if (covered.has(binding) || visited.has(binding)) return true;
    if (binding.kind === 'param' || !binding.constant) return false;
    const hook = hookBehind(binding);
    if (hook !== undefined) return isStable(binding, hook);
    if (isMadeByCall(binding)) return variablesIn(binding.path).length === 0;
    visited.add(binding);
    const verdict = variablesIn(binding.path).every(isCovered);
    if (verdict) covered.add(binding);
    visited.delete(binding);
    return verdict;
  };
  return variablesIn(callback).filter((binding) => !isCovered(binding));
}

function hookBehind({ path: { node } }: Binding): string | undefined {
  const name = node.type === 'VariableDeclarator' && node.init ? calleeNameOf(node.init) : '';
  return /^use[A-Z]/.test(name) ? name : undefined;
}

function isMadeByCall({ path }: Binding): boolean {
  let hasCall = false;
  if (path.isVariableDeclarator())
    path.traverse({ Function: (inner) => inner.skip(), CallExpression: () => void (hasCall = true) });
  return hasCall;
}

/** The result of an unknown hook that is only ever called, such as `navigate` or `dispatch`, is usually stable. */
function isStable({ path: { node }, identifier, referencePaths }: Binding, hook: string): boolean {
  const pattern = node.type === 'VariableDeclarator' ? node.id : undefined;
  if (SETTER_HOOK.test(hook)) return pattern?.type === 'ArrayPattern' && pattern.elements[1] === identifier;
  const isCalled = (use: NodePath): boolean =>
    use.key === 'callee' ||
    (use.key === 'object' && use.parentPath?.key === 'callee' && pattern === identifier);
  return STABLE_HOOK.test(hook) || (!MEMOIZING_HOOK.test(hook) && referencePaths.every(isCalled));
}

/** Bundlers write a call of an import as `(0, react.useMemo)(…)`. */
function calleeNameOf(node: Node): string {
  if (node.type !== 'CallExpression') return '';
  const callee = node.callee.type === 'SequenceExpression' ? node.callee.expressions.at(-1) : node.callee;
  const named = callee?.type === 'MemberExpression' ? callee.property : callee;
  return named?.type === 'Identifier' ? named.name : '';
}
