import type { Adapter, Match } from '../../core/adapter.ts';
import { framesOf } from '../../sources/stack.ts';
import { knownStores, observeRenders } from './commits.ts';
import { componentFor, endTurn, ReactComponent, usageOf } from './component.ts';
import { closest, fiberOf, isComponent, isDevelopment, nameOf, walk } from './fiber.ts';
import { hotUpdates } from './hot-updates.ts';
import { awaitsHydration, nextRouter } from './next-js.ts';
import { mayBeAppCode } from './own-code.ts';
import { commitListeners, installHook, reactRoots, renderers, renderingFiber } from './roots.ts';
import { findRouter } from './routers.ts';
import { componentsAt, componentsUnder, innermostAt, ServerComponent } from './server-component.ts';
import { findStores } from './stores/find.ts';
import { installRedux } from './stores/redux.ts';
import { installZustand } from './stores/zustand.ts';

const NAMED_IN_REPORT = /error occurred in the <([^>]+)> component|render method of `([^`]+)`/;

export const react: Adapter = {
  install(changed) {
    installHook(changed);
    commitListeners.add(endTurn);
    installRedux();
    installZustand();
  },

  detect() {
    const [root] = reactRoots();
    if (!root) return undefined;
    return {
      framework: 'react',
      frameworkVersion: [...renderers.values()].at(0)?.version,
      environment: isDevelopment(root.current) ? 'development' : 'production',
    };
  },

  roots: () => reactRoots().flatMap(({ current }) => componentsUnder(current, componentFor)),

  find(passes, root) {
    if (!(root instanceof ReactComponent || root instanceof ServerComponent)) return [];
    const found: Match[] = [];
    const verdicts = new Map<unknown, false | { isLibrary: boolean }>();
    walk(root.fiber, (fiber) => {
      if (fiber._debugInfo) {
        const here = componentsAt(fiber, componentFor);
        for (const component of here.slice(Math.max(here.indexOf(root), 0)))
          if (component.isOnServer && passes(component.name))
            found.push(Object.assign(() => component, { isLibrary: component.isLibrary?.() }));
      }
      if (!isComponent(fiber)) return;
      let verdict = verdicts.get(fiber.elementType);
      if (verdict === undefined)
        verdicts.set(
          fiber.elementType,
          (verdict = passes(nameOf(fiber)) && { isLibrary: !mayBeAppCode(fiber) }),
        );
      if (!verdict) return;
      const match: Match = () => componentFor(fiber);
      if (verdict.isLibrary) match.isLibrary = true;
      found.push(match);
    });
    return found;
  },

  ownerOf(element) {
    for (let node: Element | null = element; node; node = node.parentElement) {
      const fiber = fiberOf(node);
      const owner = fiber && innermostAt(fiber, componentFor);
      if (owner) return owner;
    }
    return undefined;
  },

  usageOf(element) {
    const fiber = fiberOf(element);
    return fiber && usageOf(fiber);
  },

  observe: observeRenders,
  writeSource: async () => (await import('./write-tracing.ts')).reactWrites,
  stores: findStores,
  knownStores,
  router: () => nextRouter() ?? findRouter(),
  hotUpdates,

  awaitsHydration,

  blame(logged) {
    const [, failed, warned] =
      NAMED_IN_REPORT.exec(logged.filter((part) => typeof part === 'string').join(' ')) ?? [];
    const rendering = renderingFiber();
    const owner = rendering && closest(rendering, isComponent);
    return failed ?? warned ?? (owner ? nameOf(owner) : blameByStack(logged));
  },
};

/**
 * Finds the component that threw during a render. It may be unmounted by now, so its name is read
 * from the stack frame just above React's own.
 */
function blameByStack(logged: unknown[]): string | undefined {
  const names = framesOf(logged.find((part) => part instanceof Error)?.stack).map(({ name }) => name);
  const render = names.findIndex((name) => /react.stack.bottom.frame|renderWithHooks/.test(name));
  const [caller = ''] = names[render - 1]?.split('.') ?? [];
  return /^[A-Z]/.test(caller) && caller !== 'Object' ? caller : undefined;
}
