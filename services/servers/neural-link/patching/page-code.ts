import { z } from 'zod';
import type { PageScripts } from '../../../../client/patching/protocol.ts';
import type { AppSession } from '../../../apps/bridge/app-session.ts';
import { mayDownload } from '../../../apps/sources/download.ts';
import { pageOf, type Sources } from '../../../apps/sources/sources.ts';
import type { PageView } from '../../../apps/sources/types.ts';

const VITE_CLIENT = '@vite/client';

const pageScripts = z.object({
  scripts: z.array(z.string()),
  entries: z.array(z.string()),
  hotPatching: z.boolean(),
}) satisfies z.ZodType<PageScripts>;

export interface PageCode extends PageView, PageScripts {
  /** The URL of the root of the Vite dev server that serves the page, if one does. */
  viteBase?: string;
}

export async function readPageCode(sources: Sources, session: AppSession): Promise<PageCode> {
  const listed = pageScripts.parse(await session.request('list_scripts', {}));
  const view = sources.view(pageOf(session));
  const client = listed.scripts.find((url) => url.endsWith(`/${VITE_CLIENT}`) && mayDownload(view.url, url));
  return { ...view, ...listed, viteBase: client?.slice(0, -VITE_CLIENT.length) };
}
