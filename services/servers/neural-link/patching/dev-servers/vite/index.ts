import { mayDownload } from '../../../../../apps/sources/download.ts';
import type { SourceFile } from '../../../../../apps/sources/modules.ts';
import { fileOf } from '../../../../../apps/sources/source-map.ts';
import { ToolError } from '../../../../../base/tool-error.ts';
import type { DevServer, DevServerKind } from '../dev-server.ts';
import { PluginTransport } from './plugin-transport.ts';
import { findRoot } from './served-paths.ts';
import { TabTransport } from './tab-transport.ts';
import { directUrl, pathsOf } from './urls.ts';

const CLIENT = '@vite/client';

export const vite: DevServerKind = {
  detect(pageUrl, scripts) {
    const client = scripts.find((url) => url.endsWith(`/${CLIENT}`) && mayDownload(pageUrl, url));
    return client === undefined ? undefined : viteAt(client.slice(0, -CLIENT.length));
  },
};

function viteAt(base: string): DevServer {
  return {
    base,
    async connectPlugin(hostToken) {
      const plugin = new PluginTransport(base, hostToken);
      return (await plugin.isOpen()) ? plugin : undefined;
    },
    patchTab: (options) => new TabTransport({ ...options, base }),
    requirePatchable,
    linkedStyleUrl: directUrl,
    unusedExportsOf: (page, code) => code.call('unusedExportsOf', page),
    findRoot: (scripts) => findRoot(base, scripts),
    pathsOf: (url, root) => pathsOf(url, base, root),
    changeTimeOf: (url) => Number(new URL(url).searchParams.get('t')) || undefined,
    inspect: (url, text, code) => code.call('inspectModule', base, url, text),
  };
}

/** A hot update replaces whole modules, so it is safe only where a file is a module of its own. */
function requirePatchable({ file, scripts, isBundled }: SourceFile): void {
  const host = scripts.find(
    (url) => isBundled || fileOf(url) !== file || new URL(url).searchParams.has('html-proxy'),
  );
  if (!host) return;
  const where = file.endsWith('.html') ? 'as part of the page' : `in a bundle (${fileOf(host)})`;
  throw new ToolError(
    'UNSUPPORTED',
    `The dev server serves the code of ${file} ${where}, so it cannot be patched safely. Nothing was changed.`,
    'Edit the file, and call check_app.',
  );
}
