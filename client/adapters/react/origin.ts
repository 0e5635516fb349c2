import { codeOf, currentOf, type Fiber, fiberOf, isComponent, nameOf, Tag } from './fiber.ts';
import { isAppCode, mayBeAppCode } from './own-code.ts';
import { framesOf } from '../../sources/stack.ts';
import { isFunction } from '../../values/kinds.ts';
import { lineageOf } from '../../page/tree.ts';
import type { Clue, Handler, Hold, Origin } from '../../page/inspection/types.ts';

export function reactOrigin(element: Element, hold: Hold): Origin | undefined {
  // A library may draw into a node that React has given it, so an element may have no fiber of its own.
  const holder = lineageOf(element).find((step) => fiberOf(step));
  const stale = holder && fiberOf(holder);
  if (!stale) return undefined;
  const fiber = currentOf(stale) ?? stale;
  const lineage: Fiber[] = [];
  for (let step: Fiber | null = fiber; step; step = step.return) lineage.push(step);
  const definition = (component: Fiber): Clue => ({
    kind: 'definition',
    name: nameOf(component),
    code: hold(codeOf(component)),
  });
  const components = lineage.filter((step) => isComponent(step) && mayBeAppCode(step));
  const authored: Fiber[] = [];
  for (let step: Fiber | null | undefined = fiber; step; step = step._debugOwner) authored.push(step);
  const makers = makersOf(fiber);
  const author = makers.at(-1)?._debugOwner;
  return {
    framework: 'react',
    isAround: holder !== element,
    clues: [
      ...makers.flatMap(cluesOf),
      // Without a record of the line, the component that wrote it is still right, and one further out is not.
      ...(author && isAppCode(author) ? [definition(author)] : lineage.flatMap(cluesOf)),
      ...components.map(definition),
    ],
    owners: components.map((component) => ({
      name: nameOf(component),
      isAuthor: authored.some((step) => isMadeBy(step, component)),
      clues: [...lineage.filter((step) => isMadeBy(step, component)).flatMap(cluesOf), definition(component)],
    })),
    handlers: holder === element ? handlersOf([...wrappersOf(lineage), ...makers], hold) : [],
  };
}

/** The fiber, then each library's component that made it, up to the one that the app's code placed. */
function makersOf(fiber: Fiber): Fiber[] {
  const owner = fiber._debugOwner;
  // The owner of what a server component made is not a fiber.
  return owner && 'tag' in owner && !isAppCode(owner) ? [fiber, ...makersOf(owner)] : [fiber];
}

/** The element's fiber, and the components of which it is the only element. */
function wrappersOf(lineage: Fiber[]): Fiber[] {
  const end = lineage.findIndex(
    (step, index) => index > 0 && (step.tag === Tag.Element || step.child?.sibling),
  );
  return lineage.slice(0, end === -1 ? undefined : end);
}

function isMadeBy({ _debugOwner }: Fiber, component: Fiber): boolean {
  return _debugOwner != null && (_debugOwner === component || _debugOwner === component.alternate);
}

function cluesOf({ _debugSource, _debugStack }: Fiber): Clue[] {
  if (_debugSource) return [{ kind: 'recorded', file: _debugSource.fileName, line: _debugSource.lineNumber }];
  const stack = _debugStack?.stack;
  // After 10,000 elements in a burst, React gives them all one placeholder.
  if (!stack || stack.includes('UnknownOwner')) return [];
  const frames = framesOf(stack).slice(1);
  // What lies under React's own frame is whatever started the render.
  const bottom = frames.findIndex(({ name }) => /react.stack.bottom.frame/.test(name));
  return [{ kind: 'stack', frames: frames.slice(0, bottom === -1 ? undefined : bottom) }];
}

function handlersOf(fibers: Fiber[], hold: Hold): Handler[] {
  return fibers.flatMap((fiber) =>
    Object.entries((currentOf(fiber) ?? fiber).memoizedProps ?? {})
      .filter(([name, handler]) => /^on[A-Z]/.test(name) && isFunction(handler))
      .map(([name, handler]) => ({
        event: fiber.tag === Tag.Element ? name.slice(2).toLowerCase() : name,
        code: hold(handler),
      })),
  );
}
