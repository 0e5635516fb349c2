import type { Component } from '../../core/adapter.ts';
import { observeByComparing } from '../../core/compared-states.ts';
import type { AdapterBody } from '../../core/lazy-adapter.ts';
import type { Bag } from '../../values/kinds.ts';
import { unwrappers } from '../../values/peek.ts';
import { componentFor, inDocumentOrder, instanceOf, SvelteComponent, withDescendants } from './component.ts';
import { roots } from './hook.ts';
import { hotUpdates } from './hot-updates.ts';
import { findRouter, learnRoutes } from './kit-router.ts';
import type { Marked } from './runtime.ts';
import { findStores } from './stores.ts';
import { createSnapshotter, unwrapState } from './values.ts';
import { snapshotOf } from './variables.ts';

unwrappers.push(unwrapState);
// Without the list of routes, the router still reads and changes the current one.
learnRoutes().catch(() => undefined);

export const body: AdapterBody = {
  detect() {
    if (roots.mounted().length === 0) return undefined;
    const [frameworkVersion] = (globalThis as { __svelte?: { v?: Set<string> } }).__svelte?.v ?? [];
    return { framework: 'svelte', frameworkVersion, environment: 'development' };
  },

  roots: () => inDocumentOrder(roots.mounted()).map(componentFor),

  find(passes, root) {
    if (!(root instanceof SvelteComponent)) return [];
    return withDescendants([root.instance], inDocumentOrder)
      .map(componentFor)
      .filter(({ name }) => passes(name))
      .map((component) => Object.assign(() => component, { isLibrary: component.isLibrary() }));
  },

  ownerOf(element) {
    const owner = instanceOf(element);
    return owner && componentFor(owner);
  },

  usageOf(element: Marked) {
    const place = element.__svelte_meta?.loc;
    return place && { file: place.file, line: place.line };
  },

  observe: (report) => observeByComparing(captureStates, report),
  writeSource: async () => (await import('./write-tracing.ts')).svelteWrites,
  stores: findStores,
  router: findRouter,
  hotUpdates,
};

function captureStates(): Map<Component, Bag> {
  const copy = createSnapshotter();
  const components = withDescendants(roots.mounted())
    .map(componentFor)
    .filter((component) => !component.isWrapper());
  return new Map(components.map((component) => [component, snapshotOf(component.instance, copy)]));
}
