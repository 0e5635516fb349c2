import type { Router } from '../../core/adapter.ts';
import { inZone, serviceWith } from './injector.ts';

interface Route {
  path?: string;
  children?: Route[];
  _loadedRoutes?: Route[];
}

interface AngularRouter {
  url: string;
  config: Route[];
  navigateByUrl(to: string): Promise<unknown>;
}

export function findRouter(): Router | undefined {
  const router = serviceWith('navigateByUrl', 'resetConfig') as AngularRouter | undefined;
  return (
    router && {
      kind: 'angular',
      routes: () => [...new Set(pathsOf(router.config, ''))],
      current: () => router.url,
      navigate: (to) => inZone(() => router.navigateByUrl(to)),
    }
  );
}

function pathsOf(routes: Route[], above: string): string[] {
  return routes.flatMap(({ path, children, _loadedRoutes: loaded }) => {
    const whole = path ? `${above}/${path}` : above;
    return [whole || '/', ...pathsOf(children ?? loaded ?? [], whole)];
  });
}
