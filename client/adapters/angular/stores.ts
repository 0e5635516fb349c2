import type { Store } from '../../core/adapter.ts';
import { changedInPlace } from '../../stores/changed-in-place.ts';
import { type Bag, methodsOf } from '../../values/kinds.ts';
import { type AngularComponent, componentsIn, stateOf, withDescendants } from './component.ts';
import { checkField, fieldOf, fieldsOf, viewOf, writeField } from './fields.ts';
import { inZone, isOwnService, rootServices } from './injector.ts';
import { classNameOf, ng } from './runtime.ts';

export function ownComponents(): AngularComponent[] {
  return withDescendants(componentsIn(document)).filter((component) => !component.isLibrary());
}

/** The app's own services that hold state. Those of a route or a component are found through whatever injects them. */
export function statefulServices(): Bag[] {
  const injectedInto = (owner: object): Bag[] =>
    fieldsOf(owner, 'injected')
      .map((name) => fieldOf(owner, name))
      .filter(isOwnService);
  const services = new Set([
    ...rootServices().filter(isOwnService),
    ...ownComponents().flatMap(({ instance }) => injectedInto(instance)),
  ]);
  for (const service of services) for (const inner of injectedInto(service)) services.add(inner);
  return [...services].filter((service) => fieldsOf(service, 'state').length > 0);
}

export function findStores(): Store[] {
  return statefulServices().map((service) => ({
    kind: 'service',
    identity: service,
    api: service,
    name: () => classNameOf(service),
    ...changedInPlace(() => stateOf(service)),
    details: () => ({ getters: viewOf(service, fieldsOf(service, 'computed')), methods: methodsOf(service) }),
    check: (path) => checkField(service, path),
    write(edits) {
      inZone(() => {
        for (const edit of edits) writeField(service, edit);
        // A plain field tells nobody that it has changed.
        for (const { instance } of ownComponents().filter((user) => injects(user.instance, service)))
          ng()?.applyChanges(instance);
      });
      return undefined;
    },
  }));
}

function injects(owner: object, service: object): boolean {
  return fieldsOf(owner, 'injected').some((name) => fieldOf(owner, name) === service);
}
