import type { AppSession } from '../../services/apps/bridge/app-session.ts';
import type { Notification } from '../../services/apps/bridge/notifications.ts';
import type { PageMethods, ParamsOf, ResultOf } from '../../services/apps/bridge/peer.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

/** This is more than a user will read, but small enough to fetch every second. */
const MAX_TOKENS = 30_000;
/**
 * The deepest tree that a page returns. Without an explicit depth, it would refuse a deeper tree.
 */
const TREE_DEPTH = 100;
const SECTIONS = ['props', 'state', 'computed', 'refs', 'context'];

/**
 * The Inspector asks the page directly, because its polling would bury the agents' calls in the
 * journal.
 */
export function inspectorFeature({ host }: WindowContext) {
  const { sessions } = host.bridge;
  const { patches } = host.servers['neural-link'];

  function sessionWith(id: string): AppSession {
    const session = sessions.find(id);
    if (session) return session;
    throw new ToolError('NO_SESSION', 'The app is no longer connected.', 'Open it again.');
  }

  async function read<Name extends keyof PageMethods>(
    sessionId: string,
    method: Name,
    params: ParamsOf<PageMethods[Name]>,
  ): Promise<ResultOf<PageMethods[Name]>> {
    return host.secrets.maskInSlices(await sessionWith(sessionId).request(method, params));
  }

  return {
    methods: {
      tree: (sessionId: string) => read(sessionId, 'get_component_tree', { depth: TREE_DEPTH }),
      values: (sessionId: string, id: string) =>
        read(sessionId, 'get_instance_properties', { id, properties: SECTIONS, maxTokens: MAX_TOKENS }),
      stores: (sessionId: string) => read(sessionId, 'list_stores', {}),
      store: (sessionId: string, providerId: string) =>
        read(sessionId, 'inspect_state_provider', { providerId, maxTokens: MAX_TOKENS }),
      async highlight(sessionId: string, componentId: string): Promise<void> {
        await read(sessionId, 'highlight_component', { componentId, options: { duration: 700 } });
      },
      /** Resolves when the person has picked an element or given up. */
      async pick(sessionId: string): Promise<{ componentId?: string }> {
        const session = sessionWith(sessionId);
        const picked = nextPick(session);
        await session.request('pick_element', {});
        return { componentId: await picked };
      },
      async cancelPick(sessionId: string): Promise<void> {
        const session = sessionWith(sessionId);
        await session.request('pick_element', { cancel: true });
        session.emit('notification', { method: 'selection_changed', params: {} });
      },
      savePatches: (patchSet: string, file: string) => patches.save(patchSet, file),
    },
    feeds: {
      patches: live(() => host.secrets.mask(patches.list()), [patches, 'changed'], [sessions, 'changed']),
    },
  };
}

function nextPick(session: AppSession): Promise<string | undefined> {
  return new Promise((resolve) => {
    const finish = (componentId?: unknown): void => {
      session.off('notification', onNotification);
      session.gone.removeEventListener('abort', finish);
      resolve(typeof componentId === 'string' ? componentId : undefined);
    };
    const onNotification = ({ method, params }: Notification): void => {
      if (method === 'selection_changed') finish(params.componentId);
    };
    session.on('notification', onNotification);
    session.gone.addEventListener('abort', finish);
  });
}
