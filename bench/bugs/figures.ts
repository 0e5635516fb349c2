import { ratioRow, type Row } from '../support/row.ts';
import { median } from '../support/statistics.ts';
import { countTokens } from '../support/tokens.ts';
import type { Session } from './session.ts';
import type { Exchange } from './solver.ts';

export interface Outcome {
  tool: string;
  bug: string;
  /** Missing if the tool's replies did not show the symptom or the cure. */
  session?: Session;
  isProbeEvidence: boolean;
}

const OURS = 'sightline';
const EVIDENCE_SHARE = 0.9;

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const tokensOf = (exchanges: Exchange[]): number => sum(exchanges.map(({ reply }) => countTokens(reply)));
const callsOf = ({ inBrowser, inFiles }: Session): Exchange[] => [...inBrowser, ...inFiles];
const hasEvidence = ({ session }: Outcome): boolean => session !== undefined && session.evidence !== 'none';
const toolsOf = (outcomes: Outcome[]): string[] => [...new Set(outcomes.map(({ tool }) => tool))];

export function printOutcomes(outcomes: Outcome[]): void {
  if (outcomes.length === 0) return;
  const byBug: Record<string, Record<string, string>> = {};
  for (const { tool, bug, session, isProbeEvidence } of outcomes) {
    const row = (byBug[bug] ??= {});
    row[tool] = session ? `${callsOf(session).length} calls, ${tokensOf(callsOf(session))} tokens` : 'failed';
    if (tool === OURS && session) row.evidence = isProbeEvidence ? 'value, by a probe' : session.evidence;
  }
  console.table(byBug);
  console.table(
    toolsOf(outcomes).map((tool) => {
      const own = outcomes.filter((outcome) => outcome.tool === tool);
      const sessions = own.flatMap(({ session }) => session ?? []);
      const inBrowser = sessions.flatMap((session) => session.inBrowser);
      const inFiles = sessions.flatMap((session) => session.inFiles);
      return {
        tool,
        fixed: sessions.length,
        'cause in the reply': own.filter(hasEvidence).length,
        'browser calls': inBrowser.length,
        'their tokens': tokensOf(inBrowser),
        'file calls': inFiles.length,
        'file tokens': tokensOf(inFiles),
      };
    }),
  );
}

export function evidenceRows(outcomes: Outcome[]): Row[] {
  const own = outcomes.filter(({ tool }) => tool === OURS);
  if (own.length === 0) return [];
  const needed = Math.ceil(own.length * EVIDENCE_SHARE);
  const row = (figure: string, count: number): Row => ({
    figure,
    measured: `${count} of ${own.length}`,
    target: `${needed} of ${own.length}`,
    met: count >= needed,
  });
  return [
    row(
      'The line or the wrong value is in one reply, from the complaint alone',
      own.filter(hasEvidence).length,
    ),
    row(
      'The same, or in the reply of one probe',
      own.filter((outcome) => hasEvidence(outcome) || outcome.isProbeEvidence).length,
    ),
  ];
}

/** Each peer is compared on the bugs that both it and Sightline fixed, and the closest one counts. */
export function costRows(outcomes: Outcome[]): Row[] {
  const sessionOf = (tool: string, bug: string): Session | undefined =>
    outcomes.find((outcome) => outcome.tool === tool && outcome.bug === bug)?.session;
  const bugs = [...new Set(outcomes.map(({ bug }) => bug))];
  const row = (figure: string, unit: string, cost: (exchanges: Exchange[]) => number): Row[] =>
    toolsOf(outcomes)
      .filter((tool) => tool !== OURS)
      .flatMap((peer) => {
        const shared = bugs.filter((bug) => sessionOf(OURS, bug) && sessionOf(peer, bug));
        const total = (tool: string): number =>
          cost(shared.flatMap((bug) => sessionOf(tool, bug) ?? []).flatMap(callsOf));
        return shared.length > 0 ? { peer, ours: total(OURS), theirs: total(peer) } : [];
      })
      .sort((first, second) => second.ours / second.theirs - first.ours / first.theirs)
      .slice(0, 1)
      .map(({ peer, ours, theirs }) => ratioRow(figure, ours, theirs, `${unit}, ${peer}`, 0.5));
  return [
    ...row('Calls from complaint to checked fix', 'calls', ({ length }) => length),
    ...row('Their reply tokens', 'tokens', tokensOf),
  ];
}

export type Times = Record<'plain' | 'first' | 'later', number>;

export function timeRows(times: Times[]): Row[] {
  if (times.length === 0) return [];
  const of = (kind: keyof Times): number[] => times.map((time) => time[kind]);
  return (['first', 'later'] as const).flatMap((kind) => [
    ratioRow(
      `A page's ${kind} trace against a plain action, median`,
      median(of(kind)),
      median(of('plain')),
      'ms',
      2,
    ),
    ratioRow('The same, all actions together', sum(of(kind)), sum(of('plain')), 'ms', 2),
  ]);
}
