import { ToolError } from '../../services/base/tool-error.ts';
import { inspectElement } from '../inspection/element.ts';
import { inspected } from '../inspection/index.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { replyToPerson } from '../person.ts';
import type { Pointer } from '../pointing/pointer.ts';

/** This is more than a user will read, but small enough to fetch every second. */
const MAX_TOKENS = 30_000;
const HIGHLIGHT_MS = 700;

export function inspectorFeature({ host }: WindowContext, pointer: Pointer) {
  const { sessions } = host.bridge;
  const { patches } = host.servers['neural-link'];
  const appWith = (sessionId: string) => inspected(host, sessionId);
  const masked = async <Value>(reading: Promise<Value>): Promise<Value> =>
    host.secrets.maskInSlices(await reading);

  /** Gives the call's id, by which the write can be undone. */
  async function write(tool: string, args: object): Promise<string> {
    return (await replyToPerson(host, 'neural-link', tool, args)).callId;
  }

  return {
    methods: {
      tree: (sessionId: string, isForSearch: boolean) => masked(appWith(sessionId).tree(isForSearch)),
      async component(sessionId: string, id: string) {
        const app = appWith(sessionId);
        const view = await masked(app.component(id, MAX_TOKENS));
        return {
          ...view,
          writable: Object.keys(view.sections).filter((name) => app.pathOf(name, '') !== undefined),
        };
      },
      element: (args: Parameters<typeof inspectElement>[1]) => inspectElement(host, args),
      stores: (sessionId: string) => masked(appWith(sessionId).stores()),
      store: (sessionId: string, id: string, kind: string) =>
        masked(appWith(sessionId).store(id, kind, MAX_TOKENS)),
      writeComponent(sessionId: string, id: string, section: string, path: string, value: unknown) {
        const key = appWith(sessionId).pathOf(section, path);
        if (key === undefined)
          throw new ToolError('UNSUPPORTED', `${section} cannot be written.`, 'Edit its source.');
        return write('set_instance_properties', { sessionId, id, properties: { [key]: value } });
      },
      writeStore: (sessionId: string, providerId: string, path: string, value: unknown) =>
        write('modify_state_provider', { sessionId, providerId, data: { [path]: value } }),
      async highlight(sessionId: string, componentId: string): Promise<void> {
        await appWith(sessionId).highlight(componentId, HIGHLIGHT_MS);
      },
      /** Waits for the picker. Undefined if the person gives up. */
      async picked(sessionId: string) {
        const [element] = (await pointer.outcome('full'))?.pick.elements ?? [];
        if (!element) return undefined;
        const componentId = await appWith(sessionId).componentOf(element);
        if (componentId !== undefined) return { componentId, ref: element.ref };
        throw new ToolError('NOT_FOUND', `${element.html} belongs to no component.`, 'Pick another element.');
      },
      savePatches: (patchSet: string, file: string) => patches.save(patchSet, file),
    },
    feeds: {
      patches: live(() => host.secrets.mask(patches.list()), [patches, 'changed'], [sessions, 'changed']),
    },
  };
}
