// The renderer's side of the IPC gate. Every type here derives from electron/features/index.ts.
import { useSyncExternalStore } from 'react';
import type { Features } from '../electron/features/index.ts';
import type { Answer, Gateway } from '../electron/ipc/contract.ts';
import type { Feed } from '../electron/ipc/feature.ts';
import type { Failure } from '../services/base/tool-error.ts';
import type { Args, Result, ServerName, ToolName } from '../services/core/catalog/operations.ts';

declare const sightline: Gateway;

type Members<Kind extends string> = {
  [Prefix in keyof Features]: Features[Prefix] extends Record<Kind, infer Group>
    ? { [Key in keyof Group & string]: { name: `${Prefix}.${Key}`; member: Group[Key] } }[keyof Group &
        string]
    : never;
}[keyof Features];

type Methods = { [Entry in Members<'methods'> as Entry['name']]: Entry['member'] };
type Feeds = {
  [Entry in Members<'feeds'> as Entry['name']]: Entry['member'] extends Feed<infer Value> ? Value : never;
};

export type Returned<Name extends keyof Methods> = Awaited<ReturnType<Methods[Name]>>;
export type FeedValue<Name extends keyof Feeds> = Feeds[Name];

export class HostError extends Error {
  readonly code: Failure['code'];
  readonly hint: string;

  constructor({ error, code, hint }: Failure) {
    super(error);
    this.code = code;
    this.hint = hint;
  }
}

/** Rejects with a HostError. */
export async function invoke<Name extends keyof Methods>(
  name: Name,
  ...args: Parameters<Methods[Name]>
): Promise<Returned<Name>> {
  const answer = JSON.parse(await sightline.invoke(name, args)) as Answer;
  if ('failure' in answer) throw new HostError(answer.failure);
  return answer.value as Returned<Name>;
}

/** Calls a tool through the pipeline, as the person. */
export async function callTool<Server extends ServerName, Tool extends ToolName<Server> & string>(
  server: Server,
  tool: Tool,
  args: Partial<Args<Server, Tool>>,
  project?: string,
): Promise<Result<Server, Tool>> {
  return (await invoke('tools.call', server, tool, args, project)) as Result<Server, Tool>;
}

export function watch<Name extends keyof Feeds>(
  name: Name,
  listener: (value: Feeds[Name]) => void,
): () => void {
  return sightline.watch(name, (json) => listener((JSON.parse(json) as { value: Feeds[Name] }).value));
}

/** One watch of a feed, shared by all the views that show it. */
function shareFeed(name: keyof Feeds) {
  const listeners = new Set<() => void>();
  let latest: unknown;
  let stop: (() => void) | undefined;
  return {
    read: () => latest,
    subscribe: (listener: () => void) => {
      listeners.add(listener);
      stop ??= watch(name, (value) => {
        latest = value;
        for (const notify of listeners) notify();
      });
      return () => {
        listeners.delete(listener);
        if (listeners.size > 0) return;
        stop?.();
        stop = undefined;
      };
    },
  };
}

const sharedFeeds = new Map<keyof Feeds, ReturnType<typeof shareFeed>>();

function sharedFeed(name: keyof Feeds): ReturnType<typeof shareFeed> {
  const feed = sharedFeeds.get(name) ?? shareFeed(name);
  sharedFeeds.set(name, feed);
  return feed;
}

/** The feed's latest value; undefined until the first one comes. */
export function useFeed<Name extends keyof Feeds>(name: Name): Feeds[Name] | undefined {
  const { subscribe, read } = sharedFeed(name);
  return useSyncExternalStore(subscribe, read) as Feeds[Name] | undefined;
}
