import { clipboard, dialog } from 'electron';
import { live, type WindowContext } from '../ipc/feature.ts';

export function desktopFeature({ host, window }: WindowContext) {
  const about = () => {
    const { version, mcpUrl, bridgeUrl } = host.address;
    return { version, mcpUrl, bridgeUrl, home: host.home, project: host.settings.current.project };
  };
  return {
    methods: {
      copy: (text: string) => clipboard.writeText(text),
      /** Undefined if the person cancels. */
      async chooseFolder(): Promise<string | undefined> {
        return (await dialog.showOpenDialog(window, { properties: ['openDirectory'] })).filePaths[0];
      },
    },
    feeds: { about: live(about, [host.settings, 'changed']) },
  };
}
