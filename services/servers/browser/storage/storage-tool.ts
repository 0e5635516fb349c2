import type { UndoHistory } from '../../../apps/undo/change.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Result } from '../../../core/catalog/operations.ts';
import type { Call, Handlers } from '../../../core/pipeline/call.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { inTurn, visit } from '../tools/visit.ts';
import type { StorageArgs } from './area.ts';
import { readStorage } from './reading.ts';
import { StorageChange } from './storage-change.ts';

type Reply = Result<'browser', 'manage_storage'>;

const RELOAD_NOTE = 'The page keeps what it has already read until you reload it.';

export function storageTool(pages: Pages, history: UndoHistory): Handlers<'browser'>['manage_storage'] {
  return {
    async preview(args, call) {
      checkStorageArguments(args);
      if (args.action === 'read')
        return { kind: 'text', subject: 'Read storage', text: args.area ?? 'All areas' };
      const { page } = await visit(pages, args, call);
      const origin = originOf(page, call);
      const { label, values } = await StorageChange.plan(page, origin, args);
      return { kind: 'values', subject: `At ${origin}: ${label}`, changes: values };
    },
    async run(args, call) {
      checkStorageArguments(args);
      if (args.action !== 'read')
        return inTurn(pages, args, call, ({ page }) => change(page, history, args, call));
      const { page } = await visit(pages, args, call);
      return readStorage(page, originOf(page, call), args, call);
    },
  };
}

async function change(page: Page, history: UndoHistory, args: StorageArgs, call: Call): Promise<Reply> {
  const origin = originOf(page, call);
  await page.until(
    () => page.link.session !== undefined,
    page.context.settings.current.browser.responseTimeoutMs,
  );
  const { session } = page.link;
  if (!session) {
    const problem = 'The page has no session, so the change could not be undone and was not made.';
    throw new ToolError('NO_SESSION', problem, 'Reload it with navigate_page.');
  }
  return history.write(session, call, async (record) => {
    const planned = await StorageChange.plan(page, origin, args);
    if (planned.count === 0 && args.action === 'remove') {
      throw new ToolError('NOT_FOUND', `${origin} has no such entry.`, 'Read the area to see its keys.');
    }
    if (planned.count === 0) return { origin, removed: 0, note: 'There was nothing to clear.' };
    // The tab may have been taken while the change was planned.
    call.signal.throwIfAborted();
    await planned.apply();
    record(planned.forHistory());
    if (args.action !== 'write') return { origin, removed: planned.count, note: RELOAD_NOTE };
    const cookie = args.area === 'cookies' ? { cookieJar: [planned.written as object] } : {};
    return { origin, written: true, ...cookie, note: RELOAD_NOTE } as Reply;
  });
}

/** The origin for which the call passed the gate. */
function originOf(page: Page, call: Call): string {
  const { origin } = page.frames.requireMain();
  if (!/^https?:/.test(origin)) {
    throw new ToolError(
      'CONFLICT',
      'The page shows no site, so it has no storage.',
      'Go to one with navigate_page.',
    );
  }
  if (URL.parse(call.place?.url ?? '')?.origin === origin) return origin;
  const problem = `The page has gone to ${origin} since the call was made. Nothing was read or changed.`;
  throw new ToolError('CONFLICT', problem, 'Call again if you mean that site.');
}

function checkStorageArguments(args: StorageArgs): void {
  const { action, area, key, database, store } = args;
  const isDatabase = area === 'indexedDB';
  const isOfOneEntry = action === 'write' || action === 'remove';
  const problems = [
    !area && (isOfOneEntry || key !== undefined) && 'Give "area".',
    isOfOneEntry && key === undefined && !(isDatabase && action === 'write') && `${action} needs "key".`,
    action === 'clear' &&
      (key ?? args.attributes) !== undefined &&
      'clear takes no "key" or "attributes". Use remove.',
    action === 'write' && args.value === undefined && 'write needs "value".',
    action !== 'write' && args.value !== undefined && `${action} takes no "value".`,
    area !== 'cookies' && args.attributes && '"attributes" are for the area cookies.',
    !isDatabase && (database ?? store) !== undefined && '"database" and "store" are for the area indexedDB.',
    isDatabase &&
      store === undefined &&
      (isOfOneEntry || key !== undefined) &&
      'Give "database" and "store".',
    store !== undefined && database === undefined && 'Give the "database" of that store.',
    store === undefined &&
      (args.limit ?? args.offset) !== undefined &&
      '"limit" and "offset" are for a store of indexedDB.',
  ];
  const problem = problems.find(Boolean);
  if (problem)
    throw new ToolError(
      'INVALID_ARGUMENT',
      problem,
      'A read with no other argument shows all that is stored.',
    );
}
