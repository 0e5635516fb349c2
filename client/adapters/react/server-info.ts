// A server component has no fiber. In development, React notes it on the fiber of whatever it returned.
import type { Bag } from '../../values/kinds.ts';
import type { Fiber } from './fiber.ts';

export interface ServerInfo {
  name: string;
  env: string;
  key?: string | null;
  props?: Bag | null;
  owner?: ServerInfo | null;
  /** Where its element was made. */
  debugStack?: Error | null;
}

const OF_NEXT = /^(?:Next\.|(?:Viewport|Metadata)Wrapper$|LinkComponent$)/;
const NONE: ServerInfo[] = [];

/** The server components that led to a fiber, outermost first. The list also holds timings, which have no name. */
export function serverInfosOf(fiber: Fiber): ServerInfo[] {
  return fiber._debugInfo?.length ? fiber._debugInfo.filter(isServerInfo) : NONE;
}

export function isServerInfo(value: object | null | undefined): value is ServerInfo {
  return value != null && 'env' in value && 'name' in value;
}

/** Nothing but its name tells whose code a server component is, so any that is not Next.js's counts as the app's. */
export function isAppServerInfo(value: object | null | undefined): boolean {
  return isServerInfo(value) && !OF_NEXT.test(value.name);
}
