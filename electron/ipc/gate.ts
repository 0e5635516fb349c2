import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent } from 'electron';
import { inSlices } from '../../services/base/async/slices.ts';
import { stringifyJson } from '../../services/base/json/json-writer.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import { forPerson } from '../person.ts';
import { type Answer, CHANNELS } from './contract.ts';
import type { Feature, WindowContext } from './feature.ts';

/** The only way from the window to the host. */
export function openGate({ host, window }: WindowContext, features: Record<string, Feature>): void {
  const contents = window.webContents;
  const methods = index(features, (feature) => feature.methods);
  const feeds = index(features, (feature) => feature.feeds);
  const watches = new Map<number, () => void>();

  // The sender is checked because this process also hosts agents' pages, and these methods can
  // approve calls.
  const isOurs = (event: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    event.sender === contents && event.senderFrame === contents.mainFrame;

  const answer = async (name: string, args: never[]): Promise<Answer> => {
    try {
      const method = methods.get(name);
      if (!method) throw new Error(`The window has no method ${name}`);
      return { value: await method(...args) };
    } catch (error) {
      if (!(error instanceof ToolError)) host.log.error({ err: error, name }, 'A window method failed');
      const failure = ToolError.from(error).toJSON();
      return { failure: { ...failure, hint: forPerson(failure.hint) } };
    }
  };
  const unwatch = (id: number): void => {
    watches.get(id)?.();
    watches.delete(id);
  };
  const unwatchAll = (): void => {
    for (const id of watches.keys()) unwatch(id);
  };

  ipcMain.handle(CHANNELS.invoke, async (event, name: string, args: never[]) => {
    if (!isOurs(event)) throw new Error("Only Sightline's own window may call the host.");
    return inSlices(stringifyJson(await answer(name, args)));
  });
  ipcMain.on(CHANNELS.watch, (event, id: number, name: string) => {
    const feed = feeds.get(name);
    if (!isOurs(event) || !feed) return;
    unwatch(id);
    const send = (value: unknown): void => {
      if (!contents.isDestroyed()) contents.send(CHANNELS.value, id, JSON.stringify({ value }));
    };
    watches.set(id, feed(send));
  });
  ipcMain.on(CHANNELS.unwatch, (event, id: number) => {
    if (isOurs(event)) unwatch(id);
  });
  contents.on('did-start-navigation', ({ isMainFrame, isSameDocument }) => {
    if (isMainFrame && !isSameDocument) unwatchAll();
  });
  contents.on('render-process-gone', unwatchAll).on('destroyed', unwatchAll);
}

function index<Member>(
  features: Record<string, Feature>,
  membersOf: (feature: Feature) => Record<string, Member> | undefined,
): Map<string, Member> {
  return new Map(
    Object.entries(features).flatMap(([prefix, feature]) =>
      Object.entries(membersOf(feature) ?? {}).map(
        ([name, member]) => [`${prefix}.${name}`, member] as const,
      ),
    ),
  );
}
