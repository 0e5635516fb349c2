import type { Router } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { type Bag, hasFunctions, isFunction, isObject } from '../../values/kinds.ts';
import { currentOf, type Fiber, Tag, walk } from './fiber.ts';
import { reactRoots } from './roots.ts';

interface RouteObject {
  path?: string;
  children?: unknown;
}

interface RouterLocation {
  pathname: string;
  search: string;
  hash: string;
}

interface DataRouter {
  basename?: string;
  routes: RouteObject[];
  state: { location: RouterLocation };
  navigate(to: string): unknown;
}

interface TanStackRouter {
  routesByPath: Bag;
  state: { location: { href: string } };
  navigate(options: { href: string }): unknown;
}

export function findRouter(): Router | undefined {
  let router: Router | undefined;
  for (const { current } of reactRoots()) {
    walk(current, (fiber) => {
      if (fiber.tag !== Tag.Element && isObject(fiber.memoizedProps))
        router ??= attempt(() => routerOf(fiber));
      return !router;
    });
  }
  return router;
}

function routerOf(fiber: Fiber): Router | undefined {
  const { router, navigator } = fiber.memoizedProps ?? {};
  if (isObject(router) && isFunction(router.navigate)) {
    if (Object.hasOwn(router, 'routesByPath')) return tanStack(router as unknown as TanStackRouter);
    if (Array.isArray(router.routes)) return dataRouter(router as unknown as DataRouter);
  }
  return hasFunctions(navigator, 'push', 'createHref') ? declarativeRouter(fiber) : undefined;
}

function tanStack(router: TanStackRouter): Router {
  return {
    kind: 'tanstack-router',
    routes: () => Object.keys(router.routesByPath),
    current: () => router.state.location.href,
    navigate: (href) => router.navigate({ href }),
  };
}

function dataRouter(router: DataRouter): Router {
  return {
    kind: 'react-router',
    routes: () => pathsOf(router.routes),
    current: () => textOf(router.state.location, router.basename),
    navigate: (to) => router.navigate(to),
  };
}

/**
 * Handles `<BrowserRouter>` and similar routers, whose routes are the rendered `<Route>` elements.
 */
function declarativeRouter(fiber: Fiber): Router {
  const props = () =>
    (currentOf(fiber) ?? fiber).memoizedProps as {
      basename?: string;
      location: RouterLocation;
      navigator: { push(to: string): void };
    };
  return {
    kind: 'react-router',
    routes() {
      const paths: string[] = [];
      walk(currentOf(fiber) ?? fiber, ({ tag, memoizedProps }) => {
        if (tag === Tag.Function) paths.push(...pathsOf(routeElements(memoizedProps?.children)));
      });
      return [...new Set(paths)];
    },
    current: () => textOf(props().location, props().basename),
    navigate: (to) => props().navigator.push((props().basename ?? '').replace(/\/$/, '') + to),
  };
}

function routeElements(children: unknown): RouteObject[] {
  return [children].flat(Infinity).flatMap((child) => {
    const props = isObject(child) && isObject(child.props) ? child.props : {};
    const isRoute =
      'element' in props || 'Component' in props || (typeof props.path === 'string' && 'children' in props);
    return isRoute
      ? [{ path: props.path as string | undefined, children: routeElements(props.children) }]
      : [];
  });
}

function pathsOf(routes: RouteObject[], base = ''): string[] {
  const paths = routes.flatMap(({ path = '', children = [] }) => {
    const full = path.startsWith('/') ? path : `${base}/${path}`.replace(/\/+/g, '/').replace(/(.)\/$/, '$1');
    return [full, ...pathsOf(children as RouteObject[], full)];
  });
  return [...new Set(paths)];
}

function textOf({ pathname, search, hash }: RouterLocation, basename = '/'): string {
  const base = basename.replace(/\/$/, '');
  return ((pathname.startsWith(base) ? pathname.slice(base.length) : pathname) || '/') + search + hash;
}
