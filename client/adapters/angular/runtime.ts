// The parts of Angular's development build that the adapter uses.
import type { Callable } from '../../core/adapter.ts';
import { attempt } from '../../core/errors.ts';
import { type Bag, isObject } from '../../values/types.ts';

export interface Ng {
  getComponent(element: Element): Bag | null;
  getOwningComponent(element: Element): Bag | null;
  getListeners(element: Element): { name: string; callback: Callable }[];
  getInjector(element: Element): object;
  applyChanges(component: object): void;
  ɵgetInjectorResolutionPath?(injector: object): { records?: Map<unknown, { value?: unknown } | null> }[];
}

export interface TemplateView {
  template: Callable;
  bindingStartIndex: number;
}

export interface Definition {
  /** By public name. Newer versions give a list that starts with the field's name. */
  inputs: Record<string, string | [string, ...unknown[]]>;
  outputs: Record<string, string>;
  /** The number of nodes that its template declares. */
  decls: number;
  tView: TemplateView;
  /** Only the app's own components have it, because libraries are compiled ahead without it. */
  debugInfo?: { className: string; filePath?: string } | null;
}

/** Angular's own key on elements and component instances. */
export const CONTEXT_KEY = '__ngContext__';

export function ng(): Ng | undefined {
  const found = (globalThis as { ng?: Partial<Ng> }).ng;
  return isObject(found) && found.getComponent ? (found as unknown as Ng) : undefined;
}

export function definitionOf(instance: object): Definition {
  return (instance.constructor as unknown as { ɵcmp: Definition }).ɵcmp;
}

/** The component that an element hosts. It is undefined once that has been destroyed. */
export function instanceAt(element: Element): Bag | undefined {
  return (Object.hasOwn(element, CONTEXT_KEY) && attempt(() => ng()?.getComponent(element))) || undefined;
}

/** The bundler puts an underscore before the name of a class that refers to itself. */
export function classNameOf(instance: object): string {
  return instance.constructor.name.replace(/^_+/, '');
}
