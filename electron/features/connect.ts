import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../services/base/package.ts';
import {
  CLIENTS,
  type ConnectOptions,
  installClient,
  previewClient,
  uninstallClient,
} from '../../services/cli/connect/index.ts';
import { shimCommand } from '../../services/cli/connect/shim-command.ts';
import type { WindowContext } from '../ipc/feature.ts';

export function connectFeature({ host: { home, address } }: WindowContext) {
  const entries = {
    stdio: shimCommand(home, []),
    http: { url: address.mcpUrl, headers: { Authorization: `Bearer ${address.token}` } },
  };
  return {
    methods: {
      options: () => ({ clients: CLIENTS, clientPackage: join(PACKAGE_ROOT, 'client') }),
      /**
       * Returns the `mcpServers` format, which most clients that Sightline does not know also
       * accept.
       */
      generic: (transport: ConnectOptions['transport']) =>
        JSON.stringify({ mcpServers: { sightline: entries[transport] } }, null, 2),
      preview: (options: ConnectOptions) => previewClient(home, options),
      install: (options: ConnectOptions) => installClient(home, options),
      uninstall: (options: ConnectOptions) => uninstallClient(options),
    },
  };
}
