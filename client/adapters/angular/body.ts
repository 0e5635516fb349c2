import type { Component } from '../../core/adapter.ts';
import { observeByComparing } from '../../core/compared-states.ts';
import type { AdapterBody } from '../../core/lazy-adapter.ts';
import { createCopier } from '../../values/diff.ts';
import type { Bag } from '../../values/kinds.ts';
import { unwrappers } from '../../values/peek.ts';
import { unwrapAngular } from './boxes.ts';
import { AngularComponent, componentAround, componentsIn, withDescendants } from './component.ts';
import { viewOf } from './fields.ts';
import { rootElements } from './injector.ts';
import { findRouter } from './router.ts';
import { ng } from './runtime.ts';
import { findStores, ownComponents } from './stores.ts';

unwrappers.push(unwrapAngular);

export const body: AdapterBody = {
  detect() {
    const frameworkVersion = ng() && rootElements()[0]?.getAttribute('ng-version');
    return frameworkVersion
      ? { framework: 'angular', frameworkVersion, environment: 'development' }
      : undefined;
  },

  roots: () => componentsIn(document),

  find: (passes, root) =>
    withDescendants(root instanceof AngularComponent ? [root] : [])
      .filter(({ name }) => passes(name))
      .map((component) => Object.assign(() => component, { isLibrary: component.isLibrary() })),

  ownerOf: componentAround,
  observe: (report) => observeByComparing(captureStates, report),
  writeSource: async () => (await import('./write-tracing.ts')).angularWrites,
  stores: findStores,
  router: findRouter,

  // A new template keeps its component's instance, and makes the components inside it anew.
  hotUpdates: {
    mountPoints: rootElements,
    localStates: () =>
      ownComponents().flatMap(({ name, instance, stateNames }) =>
        stateNames.length > 0 ? { name, identity: instance } : [],
      ),
    carryExport: () => true,
  },
};

function captureStates(): Map<Component, Bag> {
  const copy = createCopier();
  return new Map(
    ownComponents().map((component) => [
      component,
      copy(viewOf(component.instance, component.stateNames)) as Bag,
    ]),
  );
}
