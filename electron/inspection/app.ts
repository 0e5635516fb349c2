import type { PageMethods, ResultOf } from '../../services/apps/bridge/peer.ts';
import type { Pick } from '../pointing/pointer.ts';

export type TreeNode = ResultOf<PageMethods['get_component_tree']>['tree'];

export interface ComponentView {
  className: string;
  source?: string;
  /** Its values in groups, such as props and state. Empty groups are left out. */
  sections: Record<string, object>;
}

/** What the window reads of an app, the same on every framework. */
export interface InspectedApp {
  /** A search needs more of each component's text than a row shows. */
  tree(isForSearch: boolean): Promise<TreeNode>;
  component(id: string, maxTokens: number): Promise<ComponentView>;
  /** The path under which `set_instance_properties` writes a value of a section. Undefined if it cannot. */
  pathOf(section: string, path: string): string | undefined;
  stores(): Promise<{ id: string; kind: string; isWritable: boolean }[]>;
  store(id: string, kind: string, maxTokens: number): Promise<unknown>;
  componentOf(element: Pick['elements'][number]): Promise<string | undefined>;
  highlight(componentId: string, duration: number): Promise<unknown>;
}
