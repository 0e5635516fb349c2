import type { PageEvent, TimelineFilter } from '../../services/apps/timeline/entries.ts';
import type { TimelineCursor } from '../../services/apps/timeline/timeline.ts';
import type { Position } from '../../services/base/files/rotating-file.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { type CallRow, toCallRow } from './call-row.ts';
import { chooseSavePath } from './desktop.ts';

const PAGE_SIZE = 200;
/** How far back the journal is searched for the names of agents. */
const MAX_SEARCHED_CALLS = 50_000;

/** `before` is a journal position just after the call, from which the call can be found quickly. */
export type TimelineRow = PageEvent | ({ kind: 'call'; at: number; before?: Position } & CallRow);

export function timelineFeature({ host: { timeline, journal }, window }: WindowContext) {
  let earlierAgents: Promise<string[]> | undefined;

  async function readAgents(): Promise<string[]> {
    const names = new Set<string>();
    let count = 0;
    for await (const { entry } of journal.readBackwards()) {
      names.add(entry.agent);
      if (++count === MAX_SEARCHED_CALLS) break;
    }
    return [...names];
  }

  return {
    methods: {
      async page(filter: TimelineFilter, from?: TimelineCursor) {
        const { entries, older } = await timeline.page(filter, PAGE_SIZE, from);
        const rows = entries.map((entry): TimelineRow =>
          entry.kind === 'call'
            ? { kind: 'call', at: entry.at, before: from?.calls, ...toCallRow(entry) }
            : entry,
        );
        return { rows, older };
      },
      earlierAgents: () => (earlierAgents ??= readAgents()),
      /** Undefined if the person cancels. */
      async export(filter: TimelineFilter) {
        const path = await chooseSavePath(window, 'timeline.jsonl');
        return path === undefined ? undefined : { path, count: await timeline.export(path, filter) };
      },
    },
    feeds: { changedAt: live(() => Date.now(), [timeline, 'changed']) },
  };
}
