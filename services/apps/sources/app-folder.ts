// Some dev servers name a source by its full path, and the developer knows it by its path from the app's folder.
import { existsSync, readdirSync } from 'node:fs';
import { dirname, extname, relative, sep } from 'node:path';
import { LRUCache } from 'lru-cache';
import { isLoopbackOrigin } from '../../base/net/loopback.ts';

const MARKER = /^(?:\.next|(?:nuxt|rsbuild)\.config\.\w+)$/;

const appFolders = new LRUCache<string, string>({ max: 5000 });
const existing = new LRUCache<string, boolean>({ max: 20_000 });

/** Takes the decoded path of a URL, and returns the file on this machine that has it as its full path. */
export function fileAt(urlPath: string): string | undefined {
  // A page names this path, and looking at a network share would send it the user's credentials.
  if (!/^\/[^/\\]/.test(urlPath) || !extname(urlPath)) return undefined;
  const path = urlPath.replace(/^\/(?=[A-Za-z]:)/, '');
  const exists = existing.get(path) ?? existsSync(path);
  existing.set(path, exists);
  return exists ? path : undefined;
}

/** A file that lies outside any app keeps its full path. */
export function nameInApp(path: string): string {
  const folder = appFolderOf(path);
  return folder ? relative(folder, path).replaceAll(sep, '/') : path;
}

/** The nearest folder above a path that holds an app, or an empty string. */
export function appFolderOf(path: string): string {
  const folder = dirname(path);
  const found =
    appFolders.get(folder) ?? (folder === path ? '' : isApp(folder) ? folder : appFolderOf(folder));
  appFolders.set(folder, found);
  return found;
}

function isApp(folder: string): boolean {
  try {
    return readdirSync(folder).some((name) => MARKER.test(name));
  } catch {
    return false;
  }
}

/** The name for a path that a framework has recorded in a page on this machine. Undefined outside any app. */
export function nameOfRecorded(pageUrl: string, recorded: string): string | undefined {
  const path = isLoopbackOrigin(pageUrl) ? fileAt(recorded.replace(/^(?=[A-Za-z]:)/, '/')) : undefined;
  const name = path && nameInApp(path);
  return name === path ? undefined : name;
}
