import type { App, Instance } from './instance.ts';

let known: App[] = [];
let isStale = true;

/** Vue reports to nobody in production, so apps are found by the mark on the element that they mount in. */
export function vueApps(): App[] {
  if (isStale && '__VUE__' in globalThis) {
    isStale = false;
    queueMicrotask(() => (isStale = true));
    known = appsUnder(document);
  }
  return known;
}

function appsUnder(root: ParentNode): App[] {
  return [...root.querySelectorAll('[data-v-app], #app, #__nuxt, body > *')].flatMap(
    (element) => (element as { __vue_app__?: App }).__vue_app__ ?? [],
  );
}

export function rootOf({ _container }: App): Instance | undefined {
  return _container?._vnode?.component ?? undefined;
}
