import type { PageMethods } from '../../../apps/bridge/peer.ts';
import type { ValueChange } from '../../../apps/undo/change.ts';
import { isRecord } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Preview } from '../../../core/pipeline/call.ts';
import type { AppArgs, AppCall, AppResult, AppTool, AppTools } from '../driver.ts';
import { targetOf } from '../history/undoable.ts';
import { eventsPreview, methodCallPreview, valuesPreview } from '../previews.ts';

/** The tools that the page answers with the wire method of the same name. */
type PageTool = AppTool & keyof PageMethods;

/**
 * The page's methods as the specs describe them. The default of `Page` fails to compile if a tool's
 * arguments do not fit the params of its method.
 */
type ToolMethods<
  Result,
  Page extends { [Tool in PageTool]: (args: AppArgs<Tool> & Pick<AppCall, 'detail'>) => unknown } =
    PageMethods,
> = Record<keyof Page | AppTool, (params: object) => Result>;

interface WriteReply {
  /** The page keeps a write's real values under this id, because JSON would lose Maps, Dates and functions. */
  writeId?: number;
  changes?: ValueChange[];
  writtenPaths?: string[];
}

/** Sends a tool to the page as the wire method of the same name. */
export function forward<Tool extends AppTool>(tool: Tool) {
  return (args: AppArgs<Tool>, call: AppCall): Promise<AppResult<Tool>> => {
    const { maxTokens, detail } = call;
    const params = Number.isFinite(maxTokens) ? { ...args, maxTokens, detail } : { ...args, detail };
    return call.session.peer<ToolMethods<AppResult<Tool>>>().request<AppTool>(tool, params, call);
  };
}

/** Enters a write into the undo history. The request takes no signal, because a sent write must be recorded. */
async function recorded<Reply extends WriteReply>(
  request: Promise<Reply>,
  call: AppCall,
  { owner = '', label }: { owner?: string; label: string },
): Promise<Omit<Reply, 'writeId' | 'writtenPaths'>> {
  const reply = await request;
  if (!isRecord(reply)) return reply;
  const { writeId, writtenPaths, ...result } = reply;
  if (writeId === undefined) return reply;
  const { session } = call;
  call.record({
    label,
    values: Array.isArray(reply.changes) ? reply.changes : [],
    spots: writtenPaths?.map((path) => ({ owner, path })),
    async restore(to) {
      await session.request('restore_write', { writeId, to });
    },
  });
  return result;
}

async function dryRun(
  request: Promise<{ label?: string; changes?: ValueChange[]; digest?: string }>,
  subject: string,
): Promise<Preview> {
  const { label, changes = [], digest } = await request;
  return { kind: 'values', subject: label ?? subject, changes, digest };
}

export const pageTools: Partial<AppTools> = {
  set_instance_properties: {
    preview: (args, call) =>
      dryRun(call.session.request('set_instance_properties', { ...args, dryRun: true }, call), args.id),
    run: (args, call) =>
      recorded(call.session.request('set_instance_properties', args), call, {
        owner: targetOf('set_instance_properties', args),
        label: `set ${Object.keys(args.properties).join(', ')} on ${args.id}`,
      }),
  },
  modify_state_provider: {
    preview: (args, call) =>
      args.action
        ? {
            kind: 'text',
            subject: `Dispatch to ${args.providerId}`,
            text: JSON.stringify(args.action, null, 2),
          }
        : dryRun(
            call.session.request('modify_state_provider', { ...args, dryRun: true }, call),
            args.providerId,
          ),
    run(args, call) {
      const { providerId, data, action } = args;
      const write = (label: string) =>
        recorded(call.session.request('modify_state_provider', args), call, {
          owner: targetOf('modify_state_provider', args),
          label,
        });
      if (action) return write(`dispatch ${String(action.type)} to ${providerId}`);
      if (data) return write(`set ${Object.keys(data).join(', ')} in ${providerId}`);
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
    run: (args, call) =>
      recorded(call.session.request('set_route', args), call, {
        owner: targetOf('set_route', args),
        label: `go to ${args.hash}`,
      }),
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
