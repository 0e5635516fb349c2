import type { Failure } from '../../services/base/tool-error.ts';

export const CHANNELS = {
  invoke: 'sightline:invoke',
  watch: 'sightline:watch',
  unwatch: 'sightline:unwatch',
  value: 'sightline:value',
} as const;

export type Answer = { value?: unknown } | { failure: Failure };

/** All that the preload script gives the page, as `window.sightline`. */
export interface Gateway {
  /** Resolves with the JSON of an Answer. */
  invoke(method: string, args: unknown[]): Promise<string>;
  /** Each value comes as the JSON of `{value}`. */
  watch(feed: string, listener: (json: string) => void): () => void;
}
