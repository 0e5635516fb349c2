import type { Position } from '../../services/base/files/rotating-file.ts';
import { ToolError } from '../../services/base/tool-error.ts';
import { pageCallsOf } from '../../services/servers/test-export/recording.ts';
import { ActionPictures } from '../action-pictures.ts';
import { live, type WindowContext } from '../ipc/feature.ts';
import { type AnyCall, type CallRow, toCallRow } from './call-row.ts';

const MAX_ROWS = 2000;

/** The newest calls are kept whole, since the journal leaves out the text of private ones. */
const MAX_WHOLE = 100;

export function activityFeature({ host }: WindowContext) {
  const { journal, agents } = host;
  const pictures = new ActionPictures(host);
  const rows: CallRow[] = [];
  const whole: AnyCall[] = [];

  journal.on('finished', (entry) => {
    if (rows.push(toCallRow(entry)) > MAX_ROWS) rows.shift();
    if (whole.push(entry) > MAX_WHOLE) whole.shift();
  });

  async function find(id: string, before?: Position): Promise<AnyCall> {
    const known = [...journal.running(), ...whole].find((call) => call.id === id);
    if (known) return known;
    for await (const { entry } of journal.readBackwards(before)) if (entry.id === id) return entry;
    throw new ToolError(
      'NOT_FOUND',
      'This call has left the journal.',
      'The oldest calls make room for new ones.',
    );
  }

  /** Each value holds the running calls, and the calls that have ended since the previous value. */
  function calls(send: (value: { ended: CallRow[]; running: CallRow[]; limit: number }) => void) {
    let sent = 0;
    const read = () => {
      const ended = rows.filter(({ seq = 0 }) => seq > sent);
      sent = ended.at(-1)?.seq ?? sent;
      return { ended, running: journal.running().map(toCallRow), limit: MAX_ROWS };
    };
    // `agents` emits `changed` whenever a call starts, which updates the running calls.
    return live(read, [journal, 'finished'], [agents, 'changed'])(send);
  }

  /** The latest calls from which a test can be made, oldest first, also from earlier runs. */
  async function stepsOf(agent: string): Promise<CallRow[]> {
    const steps: CallRow[] = [];
    for await (const entry of pageCallsOf(journal, agent))
      if (steps.push(toCallRow(entry)) === MAX_ROWS) break;
    return steps.reverse();
  }

  return {
    methods: { find, stepsOf, pictures: (id: string) => pictures.of(id) },
    feeds: { calls, problems: live(() => journal.problems, [journal, 'health']) },
  };
}
