import type * as Accessibility from 'dom-accessibility-api';
import type { Detail, Effects } from './types.ts';

/** What a framework adds to targets and effects. A frame with no client has none. */
export interface Hooks {
  /**
   * Computes exact roles and names for targets. A client bundled in an app only needs labels, and
   * leaves this out.
   */
  accessibility?: Pick<typeof Accessibility, 'computeAccessibleName' | 'getRole'>;
  /** The closed shadow roots, by their hosts. */
  closedRoots?: WeakMap<Element, ShadowRoot>;
  awaitsHydration?(): boolean;
  componentIdOf?(element: Element, detail?: Detail): string | undefined;
  componentNameOf?(element: Element): string | undefined;
  elementsOf?(componentId: string): Element[];
  /** Called as an action begins. */
  watchChanges?(detail: Detail): {
    report(): Promise<Pick<Effects, 'components' | 'stores' | 'libraryChanges'>>;
    stop(): void;
  };
  /** Reports each error that the page logs or throws, until the returned function is called. */
  onError?(listener: (message: string, component?: string) => void): () => void;
}

export const hooks: Hooks = {};
