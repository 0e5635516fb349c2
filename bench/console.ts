// An app logs 5,000 different lines a second for 30 s while the real window shows the Console.
import { setTimeout as sleep } from 'node:timers/promises';
import { type ControlCenter, launchControlCenter } from '../e2e/support/control-center.ts';
import { connectApp } from '../services/testing/scripted-app.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median, percentile, timed } from './support/statistics.ts';

const LINES_PER_SECOND = 5000;
const SECONDS = 30;
const SAMPLE_MS = 250;

/** What people take for instant. */
const RESPONSE_MS = 100;
const GROWTH = 1.1;

const lineText = (index: number): string =>
  `Order ${index} was priced at ${(index % 977) / 10} after the discount rules ran`;

/** From a real key event, through the main process and the page's handlers, to the next frame. */
function timeKeyPress({ window }: ControlCenter): Promise<number> {
  return timed(async () => {
    await window.keyboard.down('Shift');
    await window.evaluate(() => new Promise(requestAnimationFrame));
  });
}

/** The working set of all the app's processes. */
function megabytes({ app }: ControlCenter): Promise<number> {
  return app.evaluate((electron) =>
    electron.app.getAppMetrics().reduce((sum, { memory }) => sum + memory.workingSetSize / 1024, 0),
  );
}

async function flood(app: Awaited<ReturnType<typeof connectApp>>): Promise<void> {
  const start = performance.now();
  let sent = 0;
  while (sent < LINES_PER_SECOND * SECONDS) {
    await sleep(10);
    const due = Math.min(SECONDS, (performance.now() - start) / 1000) * LINES_PER_SECOND;
    while (sent < due)
      app.send({
        method: 'console_log',
        params: { type: 'log', message: lineText(++sent), timestamp: Date.now() },
      });
  }
}

async function measure(center: ControlCenter): Promise<Row[]> {
  const app = await connectApp(center);
  const panel = await center.show('Console');
  const idle: number[] = [];
  while (idle.length < 20) idle.push(await sleep(50).then(() => timeKeyPress(center)));

  const samples: { second: number; response: number; memory: number }[] = [];
  const start = performance.now();
  const elapsed = (): number => (performance.now() - start) / 1000;
  const flooding = flood(app);
  while (elapsed() < SECONDS) {
    samples.push({
      second: elapsed(),
      response: await timeKeyPress(center),
      memory: await megabytes(center),
    });
    await sleep(SAMPLE_MS);
  }
  await flooding;
  const lag = await timed(() => panel.getByText(lineText(LINES_PER_SECOND * SECONDS)).waitFor());

  const response = percentile(
    samples.map((sample) => sample.response),
    95,
  );
  const [middle = NaN, last = NaN] = [10, 20].map((from) =>
    median(samples.filter(({ second }) => second >= from && second < from + 10).map(({ memory }) => memory)),
  );
  return [
    {
      figure: 'Key press to next frame under 5,000 lines a second, p95',
      measured: `${response.toFixed(0)} ms (${percentile(idle, 95).toFixed(0)} ms when idle)`,
      target: `at most ${RESPONSE_MS} ms`,
      met: response <= RESPONSE_MS,
    },
    {
      figure: 'Last of 150,000 lines on screen, after it was sent',
      measured: `${lag.toFixed(0)} ms`,
      target: 'at most 1000 ms',
      met: lag <= 1000,
    },
    ratioRow('Memory in seconds 20 to 30, against 10 to 20', last, middle, 'MB', GROWTH),
  ];
}

export async function run(): Promise<Row[]> {
  const center = await launchControlCenter();
  return measure(center).finally(() => center.close());
}
