import { z } from 'zod';
import type { CodeState } from '../../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../../apps/bridge/app-session.ts';

const load = z.object({ url: z.url(), at: z.number(), failed: z.literal(true).optional() });

const codeState = z.object({
  url: z.string(),
  documentAt: z.number(),
  isBusy: z.boolean(),
  isBlank: z.boolean(),
  isDisconnected: z.boolean(),
  version: z.number(),
  loads: z.array(load).optional(),
  codeAt: z.number(),
  errors: z.array(
    z.object({
      message: z.string(),
      stack: z.string().optional(),
      isEarly: z.boolean(),
      module: z.string().optional(),
    }),
  ),
  missed: z.array(z.string()),
  outdated: z.array(z.string()),
  noticed: z.record(z.string(), z.number()),
  compileError: z.string().optional(),
  bundler: z.object({ builtAt: z.number() }).optional(),
}) satisfies z.ZodType<CodeState>;

export type PageState = CodeState & Required<Pick<CodeState, 'loads'>>;

const lastStates = new WeakMap<AppSession, PageState>();

/** The page sends its list of loads only when that has changed, which keeps the request cheap for each action. */
export async function readCodeState(session: AppSession, signal: AbortSignal): Promise<PageState> {
  const last = lastStates.get(session);
  const answer = await session.request('get_code_state', { knownVersion: last?.version }, { signal });
  const { loads = last?.loads ?? [], ...rest } = codeState.parse(answer);
  const state = { ...rest, loads };
  lastStates.set(session, state);
  return state;
}
