import { z } from 'zod';
import type { PageScripts } from '../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { pageOf, type Sources } from '../../../apps/sources/sources.ts';
import type { PageView } from '../../../apps/sources/types.ts';

const pageScripts = z.object({
  scripts: z.array(z.string()),
  entries: z.array(z.string()),
  styleSheets: z.array(z.string()).default([]),
  hotPatching: z.boolean(),
}) satisfies z.ZodType<PageScripts>;

/** What a page has loaded. It is plain data, so that it can be sent to a worker. */
export type PageCode = PageView & PageScripts;

export async function readPageCode(sources: Sources, session: AppSession): Promise<PageCode> {
  const listed = pageScripts.parse(await session.request('list_scripts', {}));
  return { ...sources.view(pageOf(session)), ...listed };
}
