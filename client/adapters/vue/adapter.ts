import type { Adapter, Match, Router } from '../../core/adapter.ts';
import { noteApp, noteMountedApps, rootOf, vueApps } from './apps.ts';
import { noteInstance, observeBriefly } from './brief-renders.ts';
import { componentFor, VueComponent } from './component.ts';
import { hotUpdates } from './hot-updates.ts';
import { type Instance, isDevelopment, nameOf, visitOwn, walk } from './instance.ts';
import { knownStores } from './known-stores.ts';
import { awaitsHydration } from './nuxt.ts';
import { mayBeAppCode } from './own-code.ts';
import { observeRenders } from './renders.ts';
import { trackSetups } from './setup-refs.ts';
import { findStores } from './stores.ts';

interface VueRouter {
  currentRoute: { value: { fullPath: string } };
  getRoutes(): { path: string }[];
  push(to: string): unknown;
}

const NAMED_IN_WARNING = /^\[Vue warn\][^]*?\sat <([^\s>]+)/;

/** Vue warns of an error, naming the component, just before it logs or throws the error itself. */
let lastNamed: string | undefined;

const rootInstances = (): Instance[] => vueApps().flatMap((app) => rootOf(app) ?? []);

export const vue: Adapter = {
  install(changed) {
    noteMountedApps();
    trackSetups((instance) => {
      noteInstance(instance);
      if (instance.parent) return;
      noteApp(instance.appContext.app);
      queueMicrotask(changed);
    });
  },

  detect() {
    const [root] = rootInstances();
    if (!root) return undefined;
    const environment = isDevelopment(root) ? 'development' : 'production';
    return { framework: 'vue', frameworkVersion: vueApps()[0]?.version, environment };
  },

  roots: () => rootInstances().map(componentFor),

  find(passes, root) {
    if (!(root instanceof VueComponent)) return [];
    const found: Match[] = [];
    const verdicts = new Map<unknown, boolean>();
    walk(root.instance, (instance) => {
      const verdict = verdicts.get(instance.type) ?? passes(nameOf(instance));
      verdicts.set(instance.type, verdict);
      if (verdict)
        found.push(Object.assign(() => componentFor(instance), { isLibrary: !mayBeAppCode(instance) }));
    });
    return found;
  },

  ownerOf(element) {
    const owner =
      (element as { __vueParentComponent?: Instance }).__vueParentComponent ?? ownersByElement(element);
    return owner && componentFor(owner);
  },

  observe: (report, detail) => (detail === 'brief' ? observeBriefly : observeRenders)(report),
  writeSource: async () => (await import('./write-tracing.ts')).vueWrites,
  stores: findStores,
  knownStores,
  hotUpdates,
  awaitsHydration: () => awaitsHydration(vueApps()),

  router(): Router | undefined {
    const router = vueApps()
      .map((app) => app.config.globalProperties.$router as VueRouter | undefined)
      .find(Boolean);
    return (
      router && {
        kind: 'vue-router',
        routes: () => [...new Set(router.getRoutes().map(({ path }) => path))],
        current: () => router.currentRoute.value.fullPath,
        navigate: (to) => router.push(to),
      }
    );
  },

  blame(logged) {
    const text = logged.filter((part) => typeof part === 'string').join(' ');
    const named = NAMED_IN_WARNING.exec(text)?.[1];
    const blamed = named ?? (logged.some((part) => part instanceof Error) ? lastNamed : undefined);
    lastNamed = text.includes('Unhandled error') ? named : undefined;
    return blamed;
  },
};

let owners: Map<Node | null, Instance> | undefined;

/**
 * Production builds do not link elements to instances, so this builds a map and keeps it until the
 * next microtask.
 */
function ownersByElement(element: Element): Instance | undefined {
  if (!owners) {
    const found = (owners = new Map<Node | null, Instance>());
    queueMicrotask(() => (owners = undefined));
    const note = (instance: Instance): void =>
      visitOwn(instance.subTree, ({ el }) => found.set(el, instance));
    for (const root of rootInstances()) walk(root, note);
  }
  for (let node: Element | null = element; node; node = node.parentElement) {
    if (owners.has(node)) return owners.get(node);
  }
  return undefined;
}
