import type { Router } from '../../core/adapter.ts';
import { currentRoute } from '../../core/address.ts';
import { attempt } from '../../core/errors.ts';
import type { FiberRoot } from './fiber.ts';

interface NextGlobal {
  appDir?: boolean;
  router?: { push(to: string): unknown };
}

const nextGlobal = (): NextGlobal | undefined => (globalThis as { next?: NextGlobal }).next;

export function usesAppRouter(): boolean {
  return attempt(() => nextGlobal()?.appDir) === true;
}

/**
 * Under webpack, Next.js's own components get the marks of Fast Refresh too. They are published as CommonJS, and
 * so reach React through variables that the app's compiled modules do not have.
 */
export function isNextCode(source: string): boolean {
  return usesAppRouter() && /\b_(?:react|jsxruntime)\.\w/.test(source);
}

/** The dev overlay is a React app of its own, with components and state that are not the developer's. */
export function isDevOverlay({ containerInfo }: FiberRoot): boolean {
  return containerInfo.nodeName === 'NEXTJS-PORTAL';
}

export function nextRouter(): Router | undefined {
  const router = usesAppRouter() ? nextGlobal()?.router : undefined;
  return (
    router && {
      kind: 'next',
      routes: () => [],
      current: currentRoute,
      navigate: (to) => router.push(to),
    }
  );
}

/** Next.js provides this at the root, where no component owns it. */
export function isNextContext(name: string | undefined): boolean {
  return name === 'HeadManagerContext' && usesAppRouter();
}

/** The server's HTML is there, and React has not taken it over yet. */
export function awaitsHydration(): boolean {
  return (
    '__next_f' in globalThis && !Object.keys(document).some((key) => key.startsWith('__reactContainer$'))
  );
}
