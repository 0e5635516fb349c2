import { isRecord } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Preview } from '../../../core/pipeline/call.ts';
import type { AppArgs, AppCall, AppResult, AppTool, AppTools, ValueChange } from '../driver.ts';
import { targetOf } from '../history/undoable.ts';
import { eventsPreview, methodCallPreview, valuesPreview } from '../previews.ts';

interface DryRun {
  label?: string;
  changes?: ValueChange[];
  digest?: string;
}

/** Sends a tool to the page as the wire method of the same name. */
export function forward<Tool extends AppTool>(tool: Tool) {
  return (args: AppArgs<Tool>, call: AppCall): Promise<AppResult<Tool>> => {
    const { maxTokens, detail } = call;
    const params = Number.isFinite(maxTokens) ? { ...args, maxTokens, detail } : { ...args, detail };
    return call.session.request(tool, params, call) as Promise<AppResult<Tool>>;
  };
}

/** The page keeps a write's real values under `writeId`, since JSON would lose Maps, Dates and functions. */
async function write<Tool extends AppTool>(
  tool: Tool,
  args: AppArgs<Tool>,
  call: AppCall,
  label: string,
): Promise<AppResult<Tool>> {
  const { session } = call;
  // Not cancellable: a write that has been sent must reach the history.
  const reply = await session.request(tool, args);
  if (!isRecord(reply) || reply.writeId === undefined) return reply as AppResult<Tool>;
  const { writeId, writtenPaths, ...result } = reply;
  const owner = targetOf(tool, args) ?? '';
  call.record({
    label,
    values: Array.isArray(result.changes) ? (result.changes as ValueChange[]) : [],
    spots: (writtenPaths as string[] | undefined)?.map((path) => ({ owner, path })),
    async restore(to) {
      await session.request('restore_write', { writeId, to });
    },
  });
  return result as AppResult<Tool>;
}

async function dryRun(tool: AppTool, args: object, call: AppCall, subject: string): Promise<Preview> {
  const {
    label,
    changes = [],
    digest,
  } = (await call.session.request(tool, { ...args, dryRun: true }, call)) as DryRun;
  return { kind: 'values', subject: label ?? subject, changes, digest };
}

export const pageTools: Partial<AppTools> = {
  set_instance_properties: {
    preview: (args, call) => dryRun('set_instance_properties', args, call, args.id),
    run: (args, call) =>
      write(
        'set_instance_properties',
        args,
        call,
        `set ${Object.keys(args.properties).join(', ')} on ${args.id}`,
      ),
  },
  modify_state_provider: {
    preview: (args, call) =>
      args.action
        ? {
            kind: 'text',
            subject: `Dispatch to ${args.providerId}`,
            text: JSON.stringify(args.action, null, 2),
          }
        : dryRun('modify_state_provider', args, call, args.providerId),
    run(args, call) {
      const { providerId, data, action } = args;
      if (action)
        return write('modify_state_provider', args, call, `dispatch ${String(action.type)} to ${providerId}`);
      if (data)
        return write(
          'modify_state_provider',
          args,
          call,
          `set ${Object.keys(data).join(', ')} in ${providerId}`,
        );
      throw new ToolError(
        'INVALID_ARGUMENT',
        '"data" is missing: expected object.',
        'Pass data, or an action.',
      );
    },
  },
  set_route: {
    async preview({ hash }, call) {
      const { history } = await forward('get_route_history')({}, call);
      return valuesPreview('The route', [['route', hash]], () => history?.[0]?.hashString);
    },
    run: (args, call) => write('set_route', args, call, `go to ${args.hash}`),
  },
  call_method: { preview: methodCallPreview, run: forward('call_method') },
  simulate_event: { preview: eventsPreview, run: simulateEvents },
};

/** The page waits out each event's delay by itself, so it is told when the call has been stopped. */
async function simulateEvents(
  args: AppArgs<'simulate_event'>,
  call: AppCall,
): Promise<AppResult<'simulate_event'>> {
  const { session, signal, id: runId } = call;
  const stop = (): void => void session.request('stop_events', { runId }).catch(() => undefined);
  signal.addEventListener('abort', stop);
  try {
    return await forward('simulate_event')(Object.assign({ runId }, args), call);
  } finally {
    signal.removeEventListener('abort', stop);
  }
}
