import {
  closest,
  type Context,
  contextProvidedBy,
  type Fiber,
  isComponent,
  isDevelopment,
  nameOf,
  Tag,
} from './fiber.ts';
import { contextVariables } from './hook-names.ts';

export function providerOf(context: Context, below: Fiber): Fiber | undefined {
  return closest(below, (fiber) => fiber.tag === Tag.Provider && contextProvidedBy(fiber) === context);
}

/**
 * Names a context by its display name, the variable that it is read through, or the component that
 * provides it.
 */
export function contextName(context: Context, below: Fiber): string {
  const given = context.displayName ?? contextVariables.get(context);
  const owner =
    given || !isDevelopment(below) ? undefined : closest(providerOf(context, below) ?? null, isComponent);
  return given ?? (owner ? `${nameOf(owner).replace(/(Context)?Provider$/, '')}Context` : 'context');
}
