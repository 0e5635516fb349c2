import type { Store } from '../../core/adapter.ts';
import { changedInPlace } from '../../stores/changed-in-place.ts';
import { type Bag, methodsOf } from '../../values/kinds.ts';
import { type AngularComponent, componentsIn, stateOf, withDescendants } from './component.ts';
import { checkField, fieldOf, fieldsOf, viewOf, writeField } from './fields.ts';
import { inZone, isOwnService, rootServices } from './injector.ts';
import { findGlobalStore, signalStoreState } from './ngrx.ts';
import { classNameOf, ng } from './runtime.ts';

interface StatefulService {
  service: Bag;
  name: string;
  /** The object whose fields are its state. */
  fields: Bag;
}

export function ownComponents(): AngularComponent[] {
  return withDescendants(componentsIn(document)).filter((component) => !component.isLibrary());
}

/** The app's own services that hold state. Those of a route or a component are found through whatever injects them. */
export function statefulServices(): StatefulService[] {
  const found = new Map<unknown, StatefulService>();
  const add = (service: unknown, fieldName?: string): void => {
    const source = signalStoreState(service);
    if (found.has(service) || !(source ?? isOwnService(service))) return;
    const className = classNameOf(service as Bag);
    // Every `signalStore` has the same class name, so the field that holds it is the better one.
    const name = className === 'SignalStore' ? (fieldName ?? className) : className;
    found.set(service, { service: service as Bag, name, fields: source ?? (service as Bag) });
    addInjectedInto(service as Bag);
  };
  const addInjectedInto = (owner: object): void => {
    for (const name of fieldsOf(owner, 'injected')) add(fieldOf(owner, name), name);
  };
  for (const { instance } of ownComponents()) addInjectedInto(instance);
  for (const service of rootServices()) add(service);
  return [...found.values()].filter(({ fields }) => fieldsOf(fields, 'state').length > 0);
}

export function findStores(): Store[] {
  return [...statefulServices().map(storeOf), ...findGlobalStore()];
}

function storeOf({ service, name, fields }: StatefulService): Store {
  return {
    kind: 'service',
    identity: service,
    api: service,
    name: () => name,
    ...changedInPlace(() => stateOf(fields)),
    details: () => ({
      getters: viewOf(
        service,
        fieldsOf(service, 'computed').filter((key) => fields === service || !(key in fields)),
      ),
      methods: [...methodsOf(service), ...fieldsOf(service, 'method')],
    }),
    check: (path) => checkField(fields, path),
    write(edits) {
      inZone(() => {
        for (const edit of edits) writeField(fields, edit);
        // A plain field tells nobody that it has changed.
        for (const { instance } of ownComponents())
          if (injects(instance, service)) ng()?.applyChanges(instance);
      });
      return undefined;
    },
  };
}

function injects(owner: object, service: object): boolean {
  return fieldsOf(owner, 'injected').some((name) => fieldOf(owner, name) === service);
}
