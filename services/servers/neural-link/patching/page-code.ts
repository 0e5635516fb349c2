import { z } from 'zod';
import type { PageScripts } from '../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { mayDownload } from '../../../apps/sources/download.ts';
import { learnNuxtProject } from '../../../apps/sources/nuxt.ts';
import { pageOf, type Sources } from '../../../apps/sources/sources.ts';
import type { PageView } from '../../../apps/sources/types.ts';

const pageScripts = z.object({
  scripts: z.array(z.string()),
  entries: z.array(z.string()),
  styleSheets: z.array(z.string()).default([]),
  hotPatching: z.boolean(),
  bundler: z.string().max(40).optional(),
}) satisfies z.ZodType<PageScripts>;

/** What a page has loaded. It is plain data, so that it can be sent to a worker. */
export type PageCode = PageView & PageScripts;

export async function readPageCode(sources: Sources, session: AppSession): Promise<PageCode> {
  const listed = pageScripts.parse(await session.request('list_scripts', {}));
  await learnNuxtProject(listed.entries.filter((url) => mayDownload(pageOf(session).url, url)));
  return { ...sources.view(pageOf(session)), ...listed };
}
