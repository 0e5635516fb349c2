import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type BrowserWindow, clipboard, dialog, screen } from 'electron';
import { openInEditor } from '../editor.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { installMenu, type MenuCommand } from '../menu.ts';

/** Undefined if the person cancels. */
export async function chooseSavePath(
  window: BrowserWindow,
  defaultPath: string,
): Promise<string | undefined> {
  const { canceled, filePath } = await dialog.showSaveDialog(window, { defaultPath });
  return canceled ? undefined : filePath;
}

export function desktopFeature({ host, window }: WindowContext) {
  const about = () => {
    const { version, mcpUrl, bridgeUrl } = host.address;
    const { home, notices } = host;
    return { version, mcpUrl, bridgeUrl, home, notices, project: host.settings.current.project };
  };
  const displays = () => screen.getAllDisplays().map(({ bounds }) => bounds);
  const commandListeners = new Set<(command: MenuCommand) => void>();
  installMenu((command) => {
    window.webContents.focus();
    for (const listener of commandListeners) listener(command);
  });

  return {
    methods: {
      copy: (text: string) => clipboard.writeText(text),
      openPlace(file: string, line: number, project?: string): Promise<void> {
        const ofAgents = host.agents.list().flatMap((agent) => agent.project ?? []);
        const projects = [host.settings.current.project, ...ofAgents, join(host.home, 'demo')];
        return openInEditor(file, line, project === undefined ? projects : [project]);
      },
      /** Undefined if the person cancels. */
      async chooseFolder(): Promise<string | undefined> {
        return (await dialog.showOpenDialog(window, { properties: ['openDirectory'] })).filePaths[0];
      },
      /** Gives the path that the person chose, if any. */
      async saveText(name: string, text: string): Promise<string | undefined> {
        const path = await chooseSavePath(window, join(host.settings.current.project, name));
        if (path !== undefined) await writeFile(path, text);
        return path;
      },
    },
    feeds: {
      about: live(about, [host.settings, 'changed']),
      displays: live(displays, [screen, 'display-added', 'display-removed', 'display-metrics-changed']),
      commands(send: (command: MenuCommand) => void) {
        commandListeners.add(send);
        return () => void commandListeners.delete(send);
      },
    },
  };
}
