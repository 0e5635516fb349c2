// The proving ground's journeys: reply size, time against the peers, and the page's CPU.
// --apps react,vue and --parts replies,cpu pick a part of it, and --steps prints every step.
import { parseArgs } from 'node:util';
import { argumentsOf, JOURNEYS, type Step } from '../e2e/apps/proving/journeys.ts';
import { type ProvingApp, serveProving } from '../e2e/apps/proving/serve.ts';
import { DEBUGGING_FLAG } from '../e2e/support/page-debugger.ts';
import { installPeers, PEERS } from './browser/peers.ts';
import { startSightline } from './browser/sightline.ts';
import { barePlayer } from './journeys/bare-player.ts';
import { cpuPerStep } from './journeys/page-cpu.ts';
import { peerPlayer } from './journeys/peer-players.ts';
import { type Played, type Player, playJourney } from './journeys/player.ts';
import { ratioRow, type Row } from './support/row.ts';
import { median } from './support/statistics.ts';
import { countTokens } from './support/tokens.ts';

const BACKENDS = ['headless', 'embedded'] as const;

interface Journey {
  url: string;
  steps: Step[];
}

interface Run {
  name: string;
  played: Played[];
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);

export async function run(args: string[]): Promise<Row[]> {
  const options = {
    apps: { type: 'string', default: 'react,vue' },
    parts: { type: 'string', default: 'replies,cpu' },
    steps: { type: 'boolean' },
  } as const;
  const { values } = parseArgs({ args, strict: false, options });
  const print = values.steps ? (rows: object[]) => console.table(rows) : () => undefined;
  const names = String(values.apps).split(',') as ProvingApp[];
  const apps = await Promise.all(names.map((name) => serveProving(name)));
  const journeys = names.map((name, at) => ({ url: apps[at]?.url ?? '', steps: JOURNEYS[name] }));
  try {
    // The dev servers compile each module when it is first asked for, which no contestant should pay for.
    await playAll(() => sightline('headless'), journeys);
    return [
      ...(String(values.parts).includes('replies') ? await replies(journeys, print) : []),
      ...(String(values.parts).includes('cpu') ? await cpu(journeys, print) : []),
    ];
  } finally {
    await Promise.all(apps.map((app) => app.close()));
  }
}

async function sightline(backend: (typeof BACKENDS)[number], flags: string[] = []): Promise<Player> {
  const server = await startSightline(backend, flags);
  return { ...server, play: (step) => server.call(step.do, argumentsOf(step)) };
}

async function playAll(start: () => Promise<Player>, journeys: Journey[]): Promise<Run> {
  const player = await start();
  const played: Played[] = [];
  try {
    for (const { url, steps } of journeys) played.push(...(await playJourney(player, url, steps)));
  } finally {
    await player.close();
  }
  return { name: player.name, played };
}

async function replies(journeys: Journey[], print: (rows: object[]) => void): Promise<Row[]> {
  installPeers();
  const [ours, peers]: [Run[], Run[]] = [[], []];
  for (const backend of BACKENDS) ours.push(await playAll(() => sightline(backend), journeys));
  for (const start of PEERS) peers.push(await playAll(async () => peerPlayer(await start()), journeys));
  const timeOf = (played: Played | undefined): number => (played?.isShown ? played.ms : Infinity);
  const steps = journeys.flatMap((journey) => journey.steps);
  print(
    steps.map(({ title }, at) => ({
      title,
      ...Object.fromEntries(
        [...ours, ...peers].map(({ name, played }) => [name, Math.round(timeOf(played[at]))]),
      ),
    })),
  );
  for (const { name, played } of peers) {
    const shown = played.filter(({ isShown }) => isShown);
    const tokens = median(shown.map(({ reply }) => countTokens(reply)));
    const ms = Math.round(median(shown.map((one) => one.ms)));
    console.log(
      `${name} showed ${shown.length} of ${steps.length} results, with medians of ${ms} ms and ${tokens} tokens.`,
    );
  }

  return ours.flatMap(({ name, played }) => {
    const tokens = played.map(({ reply }) => countTokens(reply));
    const shown = played.filter(({ isShown }) => isShown).length;
    // Each peer is compared on the steps whose result it showed, and the closest one counts.
    const [closest] = peers
      .map((peer) => {
        const both = played.flatMap((own, at) =>
          peer.played[at]?.isShown ? [[own.ms, timeOf(peer.played[at])]] : [],
        );
        const [own, theirs] = [both.map(([ms = 0]) => ms), both.map(([, ms = 0]) => ms)];
        return { peer: peer.name, own, theirs };
      })
      .sort((a, b) => median(b.own) / median(b.theirs) - median(a.own) / median(a.theirs));
    const { peer = '', own = [], theirs = [] } = closest ?? {};
    return [
      {
        figure: `An action's reply, ${name}`,
        measured: `median ${median(tokens)} tokens, largest ${Math.max(...tokens)}; ${shown} of ${played.length} with their result`,
        target: 'at most 200 and 500; all',
        met: median(tokens) <= 200 && Math.max(...tokens) <= 500 && shown === played.length,
      },
      ratioRow(
        `Until the result is known, median, ${name}`,
        median(own),
        median(theirs),
        `ms, ${peer}`,
        0.33,
      ),
      ratioRow(`The same, all steps together, ${name}`, sum(own), sum(theirs), `ms, ${peer}`, 0.33),
    ];
  });
}

async function cpu(journeys: Journey[], print: (rows: object[]) => void): Promise<Row[]> {
  const measure = async (start: (flags: string[]) => Promise<Player>): Promise<number[]> => {
    const player = await start([DEBUGGING_FLAG]);
    const costs: number[] = [];
    try {
      for (const { url, steps } of journeys) costs.push(...(await cpuPerStep(player, url, steps)));
    } finally {
      await player.close();
    }
    return costs;
  };
  const bare = await measure(barePlayer);
  const watched = await measure((flags) => sightline('headless', flags));
  const steps = journeys.flatMap((journey) => journey.steps);
  print(
    steps.map(({ title }, at) => ({ title, bare: bare[at]?.toFixed(1), watched: watched[at]?.toFixed(1) })),
  );
  return [
    ratioRow("The page's CPU for an action, median", median(watched), median(bare), 'ms', 1.3),
    ratioRow('The same, all steps together', sum(watched), sum(bare), 'ms', 1.3),
  ];
}
