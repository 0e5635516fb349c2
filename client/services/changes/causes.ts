import type { Cause, Component } from '../../core/adapter.ts';

/** Adds a render's causes to a component's earlier ones, keeping the first value before and the last one after. */
export function addCauses(all: Map<Component, Cause[]>, component: Component, later: Cause[]): void {
  const earlier = all.get(component) ?? [];
  const firstOf = ({ section, key }: Cause): Cause | undefined =>
    earlier.find((cause) => cause.section === section && cause.key === key);
  const replaced = new Set(later.map(firstOf));
  all.set(component, [
    ...earlier.filter((cause) => !replaced.has(cause)),
    ...later.map((cause) => ({ ...cause, before: (firstOf(cause) ?? cause).before })),
  ]);
}

/** Undefined for a library's own bookkeeping. */
export function nameOfCause(component: Component, cause: Cause): string | undefined {
  return component.nameOf ? component.nameOf(cause) : String(cause.key);
}
