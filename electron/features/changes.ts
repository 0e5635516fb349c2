import { randomBytes } from 'node:crypto';
import { ToolError } from '../../services/base/tool-error.ts';
import type { StartedCall } from '../../services/core/journal/entry.ts';
import { live, type WindowContext } from '../ipc/feature.ts';

export function changesFeature({ host: { servers, secrets, journal, agents, bridge } }: WindowContext) {
  const { history } = servers['neural-link'];
  const states = () => Object.fromEntries(history.list().map(({ callId, state }) => [callId, state]));
  const changesOf = (id: string) => history.list().filter(({ callId }) => callId === id);

  /** The person can undo anybody's change, which no tool can, so these are entered in the journal here. */
  async function recorded<Value>(
    call: Pick<StartedCall, 'tool' | 'arguments' | 'place'>,
    work: () => Promise<Value>,
  ): Promise<Value> {
    const record: StartedCall = {
      ...call,
      id: `${randomBytes(6).toString('hex')}-1`,
      startedAt: Date.now(),
      agent: agents.person.name,
      server: 'neural-link',
      effect: 'write',
      decision: 'allowed',
      inTab: true,
    };
    try {
      const result = secrets.mask(await work());
      journal.finish(record, { result });
      return result;
    } catch (error) {
      const failure = secrets.maskFailure(ToolError.from(error).toJSON(), record);
      journal.finish(record, { error: ToolError.fromJSON(failure) });
      throw error;
    }
  }

  function move(tool: 'undo' | 'redo', callId: string): Promise<void> {
    const [first] = changesOf(callId);
    const app = bridge.sessions.find(first?.sessionId ?? '')?.place.app;
    const args = { change: first?.label, by: first && `by ${first.agent}` };
    return recorded(
      { tool, arguments: first ? args : {}, place: app === undefined ? undefined : { app } },
      () => (tool === 'undo' ? history.undoCall(callId) : history.redoCall(callId)),
    );
  }

  return {
    methods: {
      of: (id: string) => secrets.mask(changesOf(id)),
      undo: (callId: string) => move('undo', callId),
      redo: (callId: string) => move('redo', callId),
      undoAllBy: (agent: string) =>
        recorded({ tool: 'undo', arguments: { change: 'every change', by: `by ${agent}` } }, () =>
          history.undoAllBy(agent),
        ),
    },
    feeds: { states: live(states, [history, 'changed']) },
  };
}
