import { sourceContentFor } from '@jridgewell/trace-mapping';
import { z } from 'zod';
import { downloadErrorPage, mayDownload } from '../../../../../apps/sources/download.ts';
import { isSameSource } from '../../../../../apps/sources/same-source.ts';
import { loadScript, type Script } from '../../../../../apps/sources/scripts.ts';
import { fileOf } from '../../../../../apps/sources/source-map.ts';
import { servesStyles } from '../../../../../apps/sources/styles.ts';
import type { ModuleStatus } from '../dev-server.ts';
import { cssLiteralIn } from './urls.ts';

/** The error that Vite puts in its page for a request that failed, for its overlay to show. */
const viteError = z.object({
  message: z.string(),
  id: z.string().nullish(),
  loc: z.object({ file: z.string().nullish(), line: z.number().nullish() }).nullish(),
});

/** The lines of a script that Vite rewrites even where it compiles nothing. */
const REWRITTEN =
  /\b(?:import|export|from|process\.env|new URL|new (?:Shared)?Worker)\b|^\s*[\w$]+(?: as [\w$]+)?,?\s*$|sourceMappingURL/;
/** A declaration that no preprocessor has to work out, such as `padding: 4px 8px;`. */
const PLAIN_DECLARATION = /^\s*[a-z][a-z-]*:[\w\s%-]+;\s*$/;

export async function inspectModule(base: string, url: string, text?: string): Promise<ModuleStatus> {
  if (!mayDownload(base, url)) return { is: 'unreachable' };
  const script = await loadScript({ url: base, overlays: new Map() }, url);
  if (script) return { is: text === undefined || (await isMadeFrom(script, text)) ? 'current' : 'outdated' };

  const page = await downloadErrorPage(url);
  if (!page) return { is: 'unreachable' };
  const json = /\bconst error = (\{[^\n]*\})/.exec(page.text)?.[1];
  const { data: error } = viteError.safeParse(json && JSON.parse(json));
  if (!error)
    return { is: 'broken', message: `The dev server has no module for it (status ${page.status}).` };
  return { is: 'broken', ...describe(error) };
}

/** Compilers give the place in different ways: as a field, or within the message, above an excerpt of the code. */
function describe({ message, id, loc }: z.infer<typeof viteError>): {
  message: string;
  path?: string;
  line?: number;
} {
  const lines = message.split('\n').map((line) => line.trim());
  const summary = lines.find((line) => line && !/^Transform failed with/.test(line)) ?? message;
  const lineInMessage = /\.\w+:(\d+):\d+|\((\d+):\d+\)/.exec(message)?.slice(1).find(Boolean);
  const path = (loc?.file ?? id)?.replace(/\?.*/, '');
  return {
    message: path ? summary.replaceAll(`${path}: `, '') : summary,
    path,
    line: loc?.line ?? (Number(lineInMessage) || undefined),
  };
}

/** False only where it is certain. Without the original in a source map, the lines that stay as they are decide. */
async function isMadeFrom(script: Script, text: string): Promise<boolean> {
  const holds = (served: string, isKept: (line: string) => boolean): boolean => {
    const squashed = served.replace(/\s+/g, '');
    return text.split('\n').every((line) => !isKept(line) || squashed.includes(line.replace(/\s+/g, '')));
  };
  if (servesStyles(script.url)) {
    const literal = cssLiteralIn(script.code);
    const isPlain =
      fileOf(script.url).endsWith('.css') && !/@(?:theme|utility|tailwind|define-mixin)/.test(text);
    return (
      !isPlain ||
      holds(literal ? (JSON.parse(literal) as string) : script.code, (line) => PLAIN_DECLARATION.test(line))
    );
  }
  const map = await script.map();
  const source = map?.resolvedSources.find((candidate) => fileOf(candidate) === fileOf(script.url));
  const content = map && source ? sourceContentFor(map, source) : undefined;
  if (!content) return true;
  // For a module that it did not compile, Vite makes a map of the served code to itself.
  if (!isSameSource(content.trim(), script.code.trim())) return isSameSource(content, text);
  return !/\.[cm]?js$/.test(fileOf(script.url)) || holds(content, (line) => !REWRITTEN.test(line));
}
