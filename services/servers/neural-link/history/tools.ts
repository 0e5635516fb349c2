import type { Sessions } from '../../../apps/bridge/sessions.ts';
import type { Side } from '../../../apps/undo/change.ts';
import type { Call, Handlers, Preview } from '../../../core/pipeline/call.ts';
import { chooseSession } from '../choose-session.ts';
import type { HistoryTool } from '../driver.ts';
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
    return app.ledger.undoLock.alone(() => {
      call.signal.throwIfAborted();
      return work(app);
    });
  };

  /** The person may be asked about code that the move puts back, so that is done before the app's turn is taken. */
  async function move<Value>(
    args: Aimed,
    call: Call,
    to: Side,
    entriesIn: (app: AppHistory) => Entry[],
    work: (app: AppHistory) => Promise<Value>,
  ): Promise<Value> {
    const authorized = entriesIn(appOf(args, call));
    for (const { change } of authorized) await change.authorize?.(to, call);
    const done = await inTurn(args, call, async (app) => {
      const isSame = entriesIn(app).every((entry) => !entry.change.authorize || authorized.includes(entry));
      return isSame ? { value: await work(app) } : undefined;
    });
    // Another call has moved the history meanwhile.
    return done ? done.value : move(args, call, to, entriesIn, work);
  }

  return {
    undo: {
      preview: (args, call) =>
        movePreview('Undo', appOf(args, call).next(call.agent, 'before', args.txId), 'before'),
      run: (args, call) =>
        move(
          args,
          call,
          'before',
          (app) => app.next(call.agent, 'before', args.txId),
          (app) => app.undo(call.agent, args.txId),
        ),
    },
    redo: {
      preview: (args, call) => movePreview('Redo', appOf(args, call).next(call.agent, 'after'), 'after'),
      run: (args, call) =>
        move(
          args,
          call,
          'after',
          (app) => app.next(call.agent, 'after'),
          (app) => app.redo(call.agent),
        ),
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
      run: (args, call) =>
        move(
          args,
          call,
          'before',
          (app) => app.openEntries(call.agent),
          (app) => app.abort(call.agent),
        ),
    },
    list_transactions: (args, call) => appOf(args, call).list(call.agent),
  };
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
