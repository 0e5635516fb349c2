// The real window opens and scrolls the Timeline, over a short journal and over a long one.
import { join } from 'node:path';
import { type ControlCenter, launchControlCenter } from '../e2e/support/control-center.ts';
import { RotatingFile } from '../services/base/files/rotating-file.ts';
import { JOURNAL_VERSION, type JournalEntry } from '../services/core/journal/entry.ts';
import { tempHome } from '../services/testing/host.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, timed } from './support/statistics.ts';

const ROUNDS = 9;
const SCROLLED_ROWS = 900;

function homeWith(count: number): string {
  const home = tempHome();
  const file = new RotatingFile(join(home, 'journal', 'calls.jsonl'), {
    maxBytes: 4 * 1024 * 1024,
    maxFiles: 32,
  });
  const start = Date.now() - count * 1000;
  for (let seq = 1; seq <= count; seq++) {
    const entry: JournalEntry = {
      ...{ v: JOURNAL_VERSION, seq, id: `seeded-${seq}`, startedAt: start + seq * 1000, durationMs: 4 },
      ...{ agent: 'ada', server: 'neural-link', tool: 'get_instance_properties' },
      ...{ effect: 'read', decision: 'allowed', outcome: 'ok' },
      arguments: { id: `row-${seq}`, properties: ['text'] },
      result: { properties: { text: `The text of row ${seq}` } },
    };
    file.append(`${JSON.stringify(entry)}\n`);
  }
  file.close();
  return home;
}

async function round(center: ControlCenter): Promise<{ open: number; scroll: number }> {
  await center.show('Policy');
  const list = center.window.getByRole('listbox', { name: 'Timeline entries' });
  const open = await timed(async () => {
    await center.window.keyboard.press('ControlOrMeta+4');
    await center.window.waitForFunction(() => document.querySelector('[role=option]'));
  });
  const scroll = await timed(() =>
    list.evaluate(async (element, rows) => {
      while (!element.querySelector(`[aria-posinset="${rows}"]`)) {
        element.scrollTop += element.clientHeight / 2;
        await new Promise(requestAnimationFrame);
      }
    }, SCROLLED_ROWS),
  );
  return { open, scroll };
}

async function measure(count: number): Promise<{ open: number; scroll: number }> {
  const center = await launchControlCenter({ home: homeWith(count) });
  try {
    const rounds = [];
    while (rounds.length < ROUNDS) rounds.push(await round(center));
    return {
      open: median(rounds.map(({ open }) => open)),
      scroll: median(rounds.map(({ scroll }) => scroll)),
    };
  } finally {
    await center.close();
  }
}

export async function run(): Promise<Row[]> {
  const short = await measure(1000);
  const long = await measure(100_000);
  return [
    ratioRow('Opening the Timeline, 100,000 entries against 1,000', long.open, short.open, 'ms', 2),
    ratioRow(`Scrolling through ${SCROLLED_ROWS} of them`, long.scroll, short.scroll, 'ms', 2),
  ];
}
