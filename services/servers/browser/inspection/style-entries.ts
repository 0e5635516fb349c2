// Writes out one property's part of a reply: its value, the winner, the losers and the variables that it reads.
import { plural } from '../../../base/text/text.ts';
import { byStrength } from './cascade.ts';
import type { Citations, Cited } from './citations.ts';
import type { Applied, ElementStyles, Lost } from './element-styles.ts';
import { whyIneffective } from './ineffective.ts';

const BRIEF = { lost: 4, variables: 3 };

export interface StyleEntry {
  value: string;
  winner?: Cited;
  alsoSetBy?: Cited[];
  lost?: Cited[];
  variables?: Record<string, string>;
  note?: string;
}

export interface StyleReport {
  styles: Record<string, StyleEntry>;
  rules?: string[];
  more?: string;
}

export interface Outcome {
  winners: Applied[];
  lost: Lost[];
}

/** A declaration that wins any longhand of a shorthand is among its winners, not its losers. */
export function outcomeOf(styles: ElementStyles, name: string): Outcome {
  const contests = styles.longhandsOf(name).map((longhand) => styles.contest(longhand));
  const distinct = <Each extends Applied>(all: Each[]): Each[] =>
    all
      .filter(
        ({ declaration }, index) => all.findIndex((other) => other.declaration === declaration) === index,
      )
      .sort(
        (first, second) => first.level - second.level || byStrength(first.declaration, second.declaration),
      );
  const winners = distinct(contests.flatMap(({ winner }) => winner ?? []));
  const lost = distinct(contests.flatMap((contest) => contest.lost));
  return {
    winners,
    lost: lost.filter(({ declaration }) => !winners.some((each) => each.declaration === declaration)),
  };
}

export async function entriesOf(
  citations: Citations,
  styles: ElementStyles,
  outcomes: [string, Outcome][],
): Promise<Record<string, StyleEntry>> {
  const entries = outcomes.map(
    async ([name, outcome]) => [name, await entryOf(citations, styles, name, outcome)] as const,
  );
  return Object.fromEntries(await Promise.all(entries));
}

async function entryOf(
  citations: Citations,
  styles: ElementStyles,
  name: string,
  { winners, lost }: Outcome,
): Promise<StyleEntry> {
  // That the browser's default lost is rarely news, and the app's own losers matter more than a library's.
  const isOwn = ({ declaration }: Applied): boolean =>
    declaration.kind !== 'rule' || citations.isAppRule(declaration);
  const telling = (all: Lost[]): Lost[] => {
    const authors = all.filter(({ declaration }) => declaration.kind !== 'browser');
    return [...authors.filter(isOwn), ...authors.filter((each) => !isOwn(each))];
  };
  const losers = citations.isBrief ? telling(lost) : lost;
  const shown = citations.isBrief ? losers.slice(0, BRIEF.lost) : losers;
  const others = winners
    .slice(1)
    .filter(({ declaration }) => !citations.isBrief || declaration.kind !== 'browser');
  const [winner, ...alsoSetBy] = await Promise.all(
    [...winners.slice(0, 1), ...others].map((each) => citations.cite(each, styles, name)),
  );
  const value = styles.facts.computed[name] ?? '';
  const isAuthored = winners.some(({ declaration }) => declaration.kind !== 'browser');
  // The browser lists its own rules by longhand, and one of those would not explain the shorthand.
  if (winner && !isAuthored && winners.length > 1) Object.assign(winner, { property: undefined, value });
  const cited = await Promise.all(
    shown.map(async (each) => ({ ...(await citations.cite(each, styles, name)), why: each.why })),
  );
  const { variables, invalidity } = await variablesOf(citations, styles, winners[0]);
  const notes = [
    winner ? undefined : 'No rule sets it.',
    invalidity,
    isAuthored ? await whyIneffective(citations.session, name, styles) : undefined,
    shown.length < losers.length
      ? `${plural(losers.length - shown.length, 'weaker declaration')} also lost.`
      : undefined,
  ];
  return {
    value,
    winner,
    alsoSetBy: alsoSetBy.length > 0 ? alsoSetBy : undefined,
    lost: cited.length > 0 ? cited : undefined,
    variables,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}

async function variablesOf(
  citations: Citations,
  styles: ElementStyles,
  winner: Applied | undefined,
): Promise<{ variables?: Record<string, string>; invalidity?: string }> {
  if (!winner || !/var\(/i.test(winner.declaration.value)) return {};
  const { declaration, level } = winner;
  const ref = styles.facts.lineage[level]?.ref ?? '';
  const { variables, isValid } = await citations.session.frame.call(
    'substitute',
    ref,
    declaration.property,
    declaration.value,
  );
  const described: Record<string, string> = {};
  const pending = Object.entries(variables).map(([name, value]) => ({ name, value, from: level }));
  // The list grows while it is read, since one variable is often another's alias.
  for (const { name, value, from } of pending) {
    if (name in described) continue;
    const setter = styles.contest(name, from).winner;
    const rule = setter && (await citations.cite(setter, styles, name));
    const text = rule ? `${rule.value} (${rule.selector}, ${rule.source})` : value;
    described[name] = text ?? 'not defined';
    const alias = /^var\((--[^\s,()]+)\)$/.exec(setter?.declaration.value ?? '')?.[1];
    const hasRoom = !citations.isBrief || pending.length < BRIEF.variables;
    if (alias && hasRoom) pending.push({ name: alias, value, from: setter?.level ?? from });
  }
  const invalidity = 'The winner is invalid once var() is filled in, so the value is inherited or initial.';
  return { variables: described, invalidity: isValid ? undefined : invalidity };
}
