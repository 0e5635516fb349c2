import { type CallSite, callSiteAt, callSiteIn } from '../../sources/call-site.ts';
import { sourceOf } from '../../sources/locate.ts';
import { type Frame, isLibraryUrl } from '../../sources/stack.ts';
import { freeName, isObject } from '../../values/kinds.ts';
import { codeOf, type Context, type Fiber, type Hook } from './fiber.ts';
import { type HookCall, type HookCalls, hookCallsOf } from './hook-calls.ts';

export type HookSection = 'state' | 'refs' | 'computed';

export interface HookName {
  section: HookSection;
  name: string;
  /** The variable that the component keeps a custom hook's result in, where that hook has this one value. */
  alias?: string;
  /** The variable that the component's own call is assigned to. */
  outer?: string;
  /** The same as `outer`, but set only if that variable is certain to hold this hook's value. */
  variable?: string;
  /** What the call was given, such as the name of an atom. */
  argument?: string;
  /** A library's own bookkeeping, which listings leave out. */
  internal?: boolean;
}

interface Found extends HookName {
  index: number;
  /** Identifies the call in the app's code that led to this hook. */
  call: string;
  inLibrary: boolean;
}

const SECTIONS: Record<string, HookSection> = {
  useState: 'state',
  useReducer: 'state',
  useSyncExternalStore: 'state',
  useActionState: 'state',
  useOptimistic: 'state',
  useRef: 'refs',
  useMemo: 'computed',
  useDeferredValue: 'computed',
};
/** Turbopack writes an imported name as a key of a variable with a very long name. */
const TURBOPACK_IMPORT = /\b__TURBOPACK__imported__module__[\w$]{1,2000}\["([\w$]+)"\]/g;
const HOOK_CALL = /\buse(?:[A-Z\d][\w$]*)?\)?\(/g;

// Every instance of a function calls the same hooks, so names are learnt once for each.
const learning = new WeakMap<HookCalls, Promise<void>>();
const learnt = new WeakMap<HookCalls, Map<number, HookName>>();
/** Contexts that are read inside a library's hooks, and so count as internal to that library. */
export const libraryContexts = new WeakSet<Context>();
export const contextVariables = new WeakMap<Context, string>();

export function learnHookNames(fiber: Fiber): Promise<void> {
  const calls = hookCallsOf(fiber);
  if (!calls) return Promise.resolve();
  const done =
    learning.get(calls) ?? learn(calls, sourceOf(codeOf(fiber)).replace(TURBOPACK_IMPORT, 'react.$1'));
  learning.set(calls, done);
  return done;
}

export function learntName(fiber: Fiber, index: number): HookName | undefined {
  const calls = hookCallsOf(fiber);
  return calls && learnt.get(calls)?.get(index);
}

/** A hook whose name is not known goes by its index. */
export function hookName(fiber: Fiber, hook: Hook, index: number): HookName | undefined {
  const named = learntName(fiber, index);
  const section = named ? undefined : sectionByShape(hook);
  return named ?? (section && { section, name: String(index) });
}

export function sectionByShape({ queue, memoizedState }: Hook): HookSection | undefined {
  if (queue) return 'state';
  return isObject(memoizedState) && Object.keys(memoizedState).join() === 'current' ? 'refs' : undefined;
}

async function learn(recorded: HookCalls, source: string): Promise<void> {
  const calls = recorded.all.filter(({ frames }) => frames.length > 1);
  const ownSites = sitesInSource(source, calls);
  const siteAt = async (frame: Frame | undefined): Promise<CallSite> =>
    (frame && (ownSites.get(placeOf(frame)) ?? (await callSiteAt(frame)))) ?? {};

  const found: Found[] = [];
  for (const hookCall of calls) {
    const { primitive = '', index, context, frames } = hookCall;
    const section = recorded.byIndex[index] === hookCall ? SECTIONS[primitive] : undefined;
    if (!section && !context) continue;
    // The last frame is React's own `useState`, and those before it may be a library's.
    const callers = frames.slice(0, -1);
    const inApp = callers.filter(({ url }) => !isLibraryUrl(url));
    const written = inApp.length > 0 ? inApp : callers;
    const inLibrary = written.at(-1) !== callers.at(-1);
    const sites = await Promise.all(written.map(siteAt));
    const argument = sites.at(-1)?.argument;
    if (context && inLibrary) libraryContexts.add(context);
    else if (context && argument) contextVariables.set(context, argument);
    if (!section) continue;
    // If a library hook's result is destructured, as in `const { data } = useQuery()`, the hook's
    // own name is used.
    const name =
      sites.findLast(({ variable }) => variable)?.variable ??
      (inLibrary ? sites.at(-1)?.callee : undefined) ??
      String(index);
    const call = written.map(placeOf).join();
    found.push({ index, section, name, argument, call, outer: sites[0]?.variable, inLibrary });
  }
  learnt.set(recorded, settleNames(found));
}

/**
 * Matches the recorded hook calls to those in the component's source text, without fetching its
 * module.
 */
function sitesInSource(source: string, calls: HookCall[]): Map<string, CallSite> {
  const frames = calls.flatMap(({ frames }) => frames.slice(0, 1));
  const places = [...new Set(frames.sort((a, b) => a.line - b.line || a.column - b.column).map(placeOf))];
  const matches = [...source.matchAll(HOOK_CALL)];
  if (matches.length !== places.length) return new Map();
  return new Map(matches.map(({ index }, at) => [places[at] ?? '', callSiteIn(source, index)]));
}

function placeOf({ url, line, column }: Frame): string {
  return `${url}:${line}:${column}`;
}

function settleNames(found: Found[]): Map<number, HookName> {
  const names = new Map<number, HookName>();
  const taken = new Set<string>();
  const states = found.filter(({ section }) => section === 'state');
  // A library's hook uses many React hooks. The last one with state stands for it, as the closest
  // to its result.
  const speaksFor = (hook: Found): boolean => states.findLast(({ call }) => call === hook.call) === hook;
  const isDirect = ({ name, outer }: Found): number => Number(name === outer);

  for (const hook of found.toSorted((a, b) => isDirect(b) - isDirect(a))) {
    const { index, section, argument, outer } = hook;
    if (hook.inLibrary && !speaksFor(hook)) {
      names.set(index, { section, name: String(index), argument, internal: true });
      continue;
    }
    const alias =
      found.filter((other) => other.outer === outer && other.section === section).length === 1
        ? outer
        : undefined;
    const isShared = found.some((other) => other.name === hook.name && other.call !== hook.call);
    const name = freeName((isShared && alias) || hook.name, (free) => taken.has(`${section}.${free}`));
    taken.add(`${section}.${name}`);
    const variable = alias ?? (isDirect(hook) ? outer : undefined);
    names.set(index, { section, name, alias, argument, outer, variable });
  }
  return names;
}
