import type { App, Instance } from './instance.ts';

const apps = new Set<App>();

export function noteApp(app: App | undefined): void {
  if (app) apps.add(app);
}

/** Finds apps that mounted before the client loaded, by `__vue_app__` on their element. */
export function noteMountedApps(): void {
  for (const element of document.querySelectorAll('*'))
    noteApp((element as { __vue_app__?: App }).__vue_app__);
}

export function vueApps(): App[] {
  for (const app of apps) if (app._container && !rootOf(app)) apps.delete(app);
  return [...apps].filter(rootOf);
}

export function rootOf({ _container }: App): Instance | undefined {
  return _container?._vnode?.component ?? undefined;
}
