import { live, type WindowContext } from '../ipc/feature.ts';

export function changesFeature({ host: { servers, secrets } }: WindowContext) {
  const { history } = servers['neural-link'];
  const states = () => Object.fromEntries(history.list().map(({ callId, state }) => [callId, state]));
  return {
    methods: {
      of: (id: string) => secrets.mask(history.list().filter(({ callId }) => callId === id)),
      undo: (callId: string) => history.undoCall(callId),
      redo: (callId: string) => history.redoCall(callId),
      undoAllBy: async (agent: string) => secrets.mask(await history.undoAllBy(agent)),
    },
    feeds: { states: live(states, [history, 'changed']) },
  };
}
