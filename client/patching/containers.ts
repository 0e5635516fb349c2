interface Pinia {
  _s: Map<string, unknown>;
}

interface Container extends Element {
  __vue_app__?: { config: { globalProperties: { $pinia?: Pinia } } };
}

/** The elements that React or Vue renders into. */
export function containers(): Container[] {
  return [...document.querySelectorAll('*')].filter(
    (element) => '__vue_app__' in element || rootFiberOf(element),
  );
}

export function rootFiberOf(element: Element): unknown {
  return Object.entries(element).find(([key]) => key.startsWith('__reactContainer$'))?.[1];
}

export function pinias(): Pinia[] {
  return containers().flatMap((element) => element.__vue_app__?.config.globalProperties.$pinia ?? []);
}
