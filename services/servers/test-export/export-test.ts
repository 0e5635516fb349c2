import { ToolError } from '../../base/tool-error.ts';
import type { Args, Result } from '../../core/catalog/operations.ts';
import { hostRunOf, type JournalEntry } from '../../core/journal/entry.ts';
import type { Journal } from '../../core/journal/journal.ts';
import type { Call } from '../../core/pipeline/call.ts';
import type { Secrets } from '../../core/secrets/secrets.ts';
import { joinSecretKeystrokes } from './secret-keystrokes.ts';
import { TestWriter } from './test-writer.ts';

interface Dependencies {
  journal: Journal;
  secrets: Secrets;
}

const MAX_CALLS = 1000;

export async function exportTest(
  { journal, secrets }: Dependencies,
  { agent, since = 0, until = Infinity, name }: Args<'host', 'export_test'>,
  call: Call,
): Promise<Result<'host', 'export_test'>> {
  const author = agent ?? call.agent.name;
  if (author !== call.agent.name && !call.agent.isPerson) {
    throw new ToolError(
      'FORBIDDEN',
      `What ${author} did in its tabs is not yours to read.`,
      'Leave "agent" out to export your own actions. The person can export any agent\'s in the window.',
    );
  }
  const calls: JournalEntry[] = [];
  for await (const { entry } of journal.readBackwards()) {
    if (entry.seq <= since) break;
    const isOnPage = entry.place?.pageId !== undefined || entry.tool === 'open_page';
    const isStep = entry.effect !== 'read' || entry.tool === 'wait_for';
    if (entry.seq > until || entry.agent !== author || entry.outcome !== 'ok' || !isOnPage || !isStep)
      continue;
    // The entry is masked again, because a secret may have become known after the call.
    if (calls.unshift(secrets.mask(entry)) > MAX_CALLS) {
      throw new ToolError(
        'TOO_LARGE',
        `That span has over ${MAX_CALLS} actions.`,
        'Narrow it with since and until.',
      );
    }
  }

  const writer = new TestWriter();
  joinSecretKeystrokes(calls).forEach((entry, index, calls) => {
    // Page ids start again from 1 each time the host starts.
    if (hostRunOf(entry) !== hostRunOf(calls[index - 1] ?? entry)) writer.forgetPages();
    if (entry.tool === 'open_page') {
      const { pageId } = entry.result as Result<'browser', 'open_page'>;
      writer.open(pageId, String(entry.arguments.url));
      return;
    }
    // The span may start on a page that was already open.
    const { pageId, url } = entry.place ?? {};
    if (pageId && url && !writer.knows(pageId)) writer.open(pageId, url);
    writer.add(entry, calls.slice(index + 1));
  });
  if (writer.isEmpty) {
    const hint =
      'A test is made from browser tools, such as open_page, fill and click. get_activity lists calls.';
    throw new ToolError('NOT_FOUND', `${author} took no browser action in that span.`, hint);
  }
  return writer.finish(name ?? `what ${author} did still works`);
}
