import { builtFile, PACKAGE_ROOT } from '../../services/host/package.ts';
import type { WindowContext } from '../ipc/feature.ts';

export function connectFeature({ host }: WindowContext) {
  return {
    methods: {
      /** What any MCP client needs, and where an app finds the package. */
      manual: () => ({
        packageRoot: PACKAGE_ROOT,
        stdio: {
          command: 'node',
          args: [builtFile('sightline.js'), 'mcp'],
          env: { SIGHTLINE_HOME: host.home },
        },
        http: { url: host.address.mcpUrl, headers: { Authorization: `Bearer ${host.address.token}` } },
      }),
    },
  };
}
