import type { Sessions } from '../../bridge/sessions.ts';
import type { Call, Handlers, Preview } from '../../pipeline/call.ts';
import { chooseSession } from '../choose-session.ts';
import type { HistoryTool, Side } from '../driver.ts';
import type { AppHistory } from './app-history.ts';
import type { History } from './history.ts';
import type { Entry } from './ledger.ts';

interface Aimed {
  sessionId?: string;
}

export function historyTools(
  history: History,
  sessions: Sessions,
): Pick<Handlers<'neural-link'>, HistoryTool> {
  const appOf = ({ sessionId }: Aimed, call: Call): AppHistory =>
    history.of(chooseSession(sessions, sessionId, call));
  const inTurn = <Value>(args: Aimed, call: Call, work: (app: AppHistory) => Value | Promise<Value>) => {
    const app = appOf(args, call);
    return app.ledger.turns.alone(() => {
      call.signal.throwIfAborted();
      return work(app);
    });
  };

  return {
    undo: {
      preview: (args, call) =>
        movePreview('Undo', appOf(args, call).next(call.agent, 'before', args.txId), 'before'),
      async run(args, call) {
        await authorize(appOf(args, call).next(call.agent, 'before', args.txId), 'before', call);
        return inTurn(args, call, (app) => app.undo(call.agent, args.txId));
      },
    },
    redo: {
      preview: (args, call) => movePreview('Redo', appOf(args, call).next(call.agent, 'after'), 'after'),
      async run(args, call) {
        await authorize(appOf(args, call).next(call.agent, 'after'), 'after', call);
        return inTurn(args, call, (app) => app.redo(call.agent));
      },
    },
    begin_transaction: {
      preview: ({ name = '' }) => ({
        kind: 'text',
        subject: 'Begin a transaction, which locks what it changes',
        text: name,
      }),
      run: (args, call) => inTurn(args, call, (app) => app.begin(call.agent, args.name)),
    },
    commit_transaction: {
      preview: (args, call) => movePreview('Keep', appOf(args, call).openEntries(call.agent), 'after'),
      run: (args, call) => inTurn(args, call, (app) => app.commit(call.agent)),
    },
    abort_transaction: {
      preview: (args, call) => movePreview('Roll back', appOf(args, call).openEntries(call.agent), 'before'),
      async run(args, call) {
        await authorize(appOf(args, call).openEntries(call.agent), 'before', call);
        return inTurn(args, call, (app) => app.abort(call.agent));
      },
    },
    list_transactions: (args, call) => appOf(args, call).list(call.agent),
  };
}

async function authorize(entries: Entry[], to: Side, call: Call): Promise<void> {
  for (const { change } of entries) await change.authorize?.(to, call);
}

function movePreview(verb: string, entries: Entry[], to: Side): Preview {
  const values = entries.flatMap(({ change }) => change.values);
  return {
    kind: 'values',
    subject: `${verb}: ${entries.map(({ change }) => change.label).join('; ') || 'nothing'}`,
    changes:
      to === 'after'
        ? values
        : values.map(({ path, before, after }) => ({ path, before: after, after: before })),
  };
}
