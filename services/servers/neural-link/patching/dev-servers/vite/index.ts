import { mayDownload } from '../../../../../apps/sources/download.ts';
import type { DevServer, DevServerKind } from '../dev-server.ts';
import { PluginTransport } from './plugin-transport.ts';
import { TabTransport } from './tab-transport.ts';

const CLIENT = '@vite/client';

export const vite: DevServerKind = {
  name: 'Vite',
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
    unusedExportsOf: (page, code) => code.call('unusedExportsOf', page),
  };
}
