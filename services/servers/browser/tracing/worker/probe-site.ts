// Chooses where in a script's generated code to stop for a line of its source.
import type { Binding, NodePath, Scope } from '@babel/traverse';
import type { LoadedScript } from './loaded-script.ts';
import { babel, contains, syntaxTreeOf } from './syntax-tree.ts';

/** A place at which V8 can stop, before the code there has run. */
export interface BreakSite {
  offset: number;
  scope: Scope;
  /** The line of the source that it belongs to. */
  line?: number;
  /** Whether it comes right after the line that was asked for, whose variables are set by then. */
  isAfter: boolean;
}

/** How the generated code knows a variable of the source at a site. */
export type Resolution = { kind: 'local'; name: string } | { kind: 'global' | 'unset' | 'renamed' };

/** Of the sites that a line offers, the one that has the most of these variables. */
export function chooseSite(
  script: LoadedScript,
  file: string,
  line: number,
  names: string[],
): BreakSite | undefined {
  const score = (site: BreakSite): number => {
    const available = names.filter((name) => {
      const found = resolve(script, site, name);
      // In `const sum = items.reduce(() => …)`, the callback sees the variable before it has a value.
      const declaration = found.kind === 'local' ? site.scope.getBinding(found.name)?.path : undefined;
      const isBeingSet = declaration?.isVariableDeclarator() && contains(declaration.node, site.offset);
      return found.kind === 'local' && !isBeingSet;
    }).length;
    return available * 4 + (site.isAfter ? 0 : site.line === line ? 2 : 1);
  };
  return sitesOf(script, script.offsetsOfLine(file, line))
    .map((site) => ({ site, score: score(site) }))
    .sort((first, second) => second.score - first.score || first.site.offset - second.site.offset)[0]?.site;
}

export function resolve(script: LoadedScript, { scope, offset }: BreakSite, name: string): Resolution {
  if (name === 'this' || name === 'arguments') return { kind: 'local', name };
  const sourceNameOf = ({ identifier }: Binding): string =>
    script.originalNameAt(identifier.start ?? 0) ?? identifier.name;
  // Babel lists the innermost bindings first, and leaves out those that are shadowed.
  const visible = Object.values(scope.getAllBindings());
  const binding = visible.find((candidate) => sourceNameOf(candidate) === name);
  if (!binding)
    return { kind: visible.some(({ identifier }) => identifier.name === name) ? 'renamed' : 'global' };
  const isDeclaredLater =
    ['const', 'let', 'var'].includes(binding.kind) &&
    binding.scope.getFunctionParent() === scope.getFunctionParent() &&
    (binding.identifier.start ?? 0) >= offset;
  return isDeclaredLater ? { kind: 'unset' } : { kind: 'local', name: binding.identifier.name };
}

function sitesOf(script: LoadedScript, offsets: number[]): BreakSite[] {
  const tree = offsets.length > 0 ? syntaxTreeOf(script) : undefined;
  if (!tree) return [];
  const innermost = new Map<number, NodePath>();
  babel().traverse(tree, {
    enter(path) {
      const inside = offsets.filter((offset) => contains(path.node, offset));
      if (inside.length === 0 && !path.isProgram()) path.skip();
      for (const offset of inside) innermost.set(offset, path);
    },
  });

  const sites = new Map<number, BreakSite>();
  const add = (path: NodePath | undefined, isAfter: boolean, offset = path?.node.start ?? 0): void => {
    if (!path || (isAfter && sites.has(offset))) return;
    // An arrow function's scope is that of its body, but the scope of a body that is a function is its own.
    const scope = path.isFunction() ? path.parentPath.scope : path.scope;
    sites.set(offset, { offset, scope, line: script.originalAt(offset)?.line, isAfter });
  };
  for (const path of new Set(innermost.values())) {
    const unit = path.find(
      (above) => isStop(above) || above.isFunction() || above.isCatchClause() || above.isBlock(),
    );
    if (!unit || unit.isBlock()) continue;
    if (isStop(unit) && !onlyDefines(unit)) add(unit, false);
    if (unit.isFunction() || unit.isCatchClause()) add(firstStopIn(bodyOf(unit)), false);
    else if (unit.isFor()) add(firstStopIn(bodyOf(unit)), true);
    else if (unit.isVariableDeclaration() && !onlyDefines(unit)) {
      const statement = unit.parentPath.isExportDeclaration() ? unit.parentPath : unit;
      const next = firstStopOf(statement.getAllNextSiblings());
      const block = statement.parentPath;
      if (next) add(next, true);
      else if (block.parentPath?.isFunction()) add(block, true, (block.node.end ?? 0) - 1);
    }
  }
  return [...sites.values()];
}

const bodyOf = (path: NodePath): NodePath => path.get('body') as NodePath;

/** Whether V8 can stop before it: a statement that runs, or the expression that an arrow function returns. */
function isStop(path: NodePath): boolean {
  if (path.isExpression()) return path.key === 'body' && !path.isFunction();
  if (path.isVariableDeclaration()) return path.key !== 'init' && path.key !== 'left';
  return path.isStatement() && !path.isDeclaration() && !path.isBlock() && !path.isEmptyStatement();
}

/** For `const add = () => …`, a person means the function's body and not the moment that it is defined. */
function onlyDefines(path: NodePath): boolean {
  return (
    path.isVariableDeclaration() && path.get('declarations').every((part) => part.get('init').isFunction())
  );
}

function firstStopIn(body: NodePath): NodePath | undefined {
  return firstStopOf(body.isBlockStatement() ? body.get('body') : [body]);
}

function firstStopOf(paths: NodePath[]): NodePath | undefined {
  return paths
    .map((path) =>
      path.isExportNamedDeclaration() && path.node.declaration ? (path.get('declaration') as NodePath) : path,
    )
    .find((path) => isStop(path) && !onlyDefines(path));
}
