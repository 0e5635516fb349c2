import type { Plugin } from 'vite';

/** Runs in both twins before the app. It keeps what the test compares, and makes slow timers wait for the test. */
function probe() {
  const nativeTimeout = setTimeout.bind(window);
  const nativeClear = clearTimeout.bind(window);
  const pending = new Set();
  const held = new Map();
  let requests = 0;
  let changes = 0;
  const twin = { renders: {}, events: [], quiet, letTimePass, view };
  Object.assign(window, { twin });

  // A toast that leaves after four seconds must leave at the same step, however long the reads take.
  window.setTimeout = ((code, delay = 0, ...given) => {
    const isSlow = delay > 1000;
    const id = nativeTimeout(
      () => {
        pending.delete(id);
        if (!isSlow) code(...given);
      },
      isSlow ? 0 : delay,
    );
    if (!isSlow) pending.add(id);
    else if (delay <= 10_000) held.set(id, () => code(...given));
    return id;
  }) as any;
  window.clearTimeout = (id: any) => {
    pending.delete(id);
    held.delete(id);
    nativeClear(id);
  };
  const nativeFetch = fetch.bind(window);
  window.fetch = (...given) => (requests++, nativeFetch(...given).finally(() => requests--));
  new MutationObserver(() => changes++).observe(document, {
    subtree: true,
    childList: true,
    characterData: true,
  });
  for (const type of ['resize', 'scroll', 'focusin', 'focusout', 'selectionchange'])
    addEventListener(type, () => twin.events.push(type), true);

  function letTimePass() {
    const due = [...held.values()];
    held.clear();
    for (const code of due) code();
  }

  /** Waits until a few frames in a row have passed with nothing changed, and nothing under way. */
  async function quiet() {
    const isMoving = (animation) =>
      animation.playState === 'running' && animation.effect.getComputedTiming().endTime !== Infinity;
    for (let frames = 0, last = ''; frames < 5;) {
      await new Promise(requestAnimationFrame);
      const now = JSON.stringify([changes, twin.renders, twin.events.length]);
      const isBusy = requests > 0 || pending.size > 0 || document.getAnimations().some(isMoving);
      frames = isBusy || now !== last ? 0 : frames + 1;
      last = now;
    }
  }

  function view() {
    const elements = [...document.querySelectorAll('*')];
    const focused = document.activeElement as HTMLInputElement;
    return {
      address: location.pathname + location.search,
      text: document.body.innerText,
      fields: [...document.querySelectorAll('input')].map(({ value, checked }) => [value, checked]),
      storage: { ...localStorage, ...sessionStorage },
      focus: [focused.tagName, focused.getAttribute('name'), focused.selectionStart, String(getSelection())],
      scroll: elements
        .filter((each) => each.scrollTop || each.scrollLeft)
        .map((each) => [each.scrollTop, each.scrollLeft]),
      size: [innerWidth, innerHeight],
      renders: twin.renders,
    };
  }
}

const REACT_COMPONENT = /\bfunction ([A-Z]\w*)\([^()]*\) \{/g;
const VUE_TEMPLATE = /\bfunction _sfc_render\([^()]*\) \{/;
const count = (name: string) => `twin.renders['${name}'] = (twin.renders['${name}'] ?? 0) + 1;`;

/** Counts each call of the app's components, so that one which React or Vue did not make is seen too. */
export const twinProbe: Plugin = {
  name: 'twin-probe',
  enforce: 'post',
  transformIndexHtml: () => [{ tag: 'script', children: `(${String(probe)})()`, injectTo: 'head-prepend' }],
  transform(code, id) {
    if (id.includes('node_modules')) return undefined;
    if (id.endsWith('.vue')) return code.replace(VUE_TEMPLATE, (head) => head + count(id.split('/').at(-1)));
    return id.endsWith('.jsx')
      ? code.replace(REACT_COMPONENT, (head, name) => head + count(name))
      : undefined;
  },
};
