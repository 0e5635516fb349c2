// Nuxt serves the app's source folder under /_nuxt/, so an address does not say which folder of the project that is.
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { tryParseJson } from '../../base/json/json.ts';
import { isLoopbackOrigin } from '../../base/net/loopback.ts';
import { fileAt } from './app-folder.ts';
import { download } from './download.ts';

export const NUXT_BASE = '/_nuxt/';
/** Nuxt tells the browser's DevTools here where the project is. */
const WORKSPACE = '/.well-known/appspecific/com.chrome.devtools.json';
const SOURCE_FOLDERS = ['app/', 'src/', ''];

const workspace = z.object({ workspace: z.object({ root: z.string() }) });
const projects = new LRUCache<string, string>({ max: 100 });
/** These expire, because another project may take the same port later. */
const questions = new LRUCache<string, Promise<void>>({ max: 100, ttl: 5000 });

/** Each thread must await this for a page's scripts before it names their files. */
export async function learnNuxtProject(scriptUrls: string[]): Promise<void> {
  const url = scriptUrls.find((each) => each.includes(NUXT_BASE) && isLoopbackOrigin(each));
  if (url === undefined) return;
  const { origin } = new URL(url);
  if (!questions.has(origin)) questions.set(origin, askForProject(origin));
  await questions.get(origin);
}

/** The full path of the file that is served at `path`, which does not include `NUXT_BASE`. */
export function fileInNuxt(origin: string, path: string): string | undefined {
  const project = projects.get(origin);
  return project && SOURCE_FOLDERS.map((folder) => fileAt(`${project}/${folder}${path}`)).find(Boolean);
}

async function askForProject(origin: string): Promise<void> {
  const answer = workspace.safeParse(tryParseJson((await download(origin + WORKSPACE))?.text ?? ''));
  if (answer.success) projects.set(origin, answer.data.workspace.root.replace(/^(?=[A-Za-z]:)/, '/'));
}
