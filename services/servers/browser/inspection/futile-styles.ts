// The `styles` of a reply when none were asked for: those of the app's own declarations that come to nothing.
import { byStrength } from './cascade.ts';
import type { Citations } from './citations.ts';
import type { Declaration } from './declarations.ts';
import { ElementStyles } from './element-styles.ts';
import { CONTEXT_PROPERTIES, whyIneffective } from './ineffective.ts';
import { entriesOf, type Outcome, outcomeOf, type StyleReport } from './style-entries.ts';

const BRIEF = { properties: 3, rules: 4 };
/** A reset is written in order to be overridden. */
const RESET = /^(?:\*|:where\(|:root$|[a-z]+\d?$)/;

export async function futileStyles(citations: Citations, ref: string): Promise<StyleReport> {
  const [own = []] = (await citations.session.matched(ref)).levels;
  await citations.learn(own);
  const written = own.filter((each) => citations.isAppRule(each) || each.kind === 'inline').sort(byStrength);
  const names = [...new Set(written.map(({ property }) => property))];
  const styles = await ElementStyles.read(citations.session, ref, [...names, ...CONTEXT_PROPERTIES]);

  const outcomes: [string, Outcome][] = [];
  for (const name of names) {
    const { winners, lost } = outcomeOf(styles, name);
    const isWritten = (each: Declaration): boolean => each.property === name && written.includes(each);
    const news = lost.filter(
      ({ declaration }) =>
        isWritten(declaration) &&
        isNews(
          declaration,
          winners.map((each) => each.declaration),
        ),
    );
    const winner = winners[0]?.declaration;
    if (
      news.length > 0 ||
      (winner && isWritten(winner) && (await winsInVain(citations, ref, winner, styles)))
    )
      outcomes.push([name, { winners, lost: news }]);
  }
  outcomes.sort(([, first], [, second]) => surpriseOf(second) - surpriseOf(first));

  const shown = citations.isBrief ? outcomes.slice(0, BRIEF.properties) : outcomes;
  const entries = await entriesOf(citations, styles, shown);
  if (citations.isBrief) for (const entry of Object.values(entries)) if (!entry.note) delete entry.variables;
  const left = outcomes.slice(shown.length).map(([name]) => name);
  return {
    styles: entries,
    rules: await rulesOf(citations, written, styles),
    more:
      left.length > 0
        ? `The app's declarations also lost for ${left.join(', ')}. Name them in "styles".`
        : undefined,
  };
}

/** It is no news that a fallback loses within its own rule, or that the same value wins. */
function isNews(loser: Declaration, winners: Declaration[]): boolean {
  if (!loser.isValid) return !winners.some(({ rule }) => rule === loser.rule);
  return (
    !RESET.test(loser.selector) &&
    !winners.some(({ rule, value }) => rule === loser.rule || value === loser.value)
  );
}

async function winsInVain(
  { session }: Citations,
  ref: string,
  { selector, property, value }: Declaration,
  styles: ElementStyles,
): Promise<boolean> {
  if (RESET.test(selector) || property.startsWith('--')) return false;
  if (await whyIneffective(session, property, styles)) return true;
  return /var\(/i.test(value) && !(await session.frame.call('substitute', ref, property, value)).isValid;
}

/** A later rule of the same file is usually a variant that is meant to win, so the other causes come first. */
function surpriseOf({ winners, lost }: Outcome): number {
  const scores = lost.map(({ why, declaration }) => {
    const cause = why.startsWith('order') ? 0 : why.startsWith('specificity') ? 1 : 2;
    return cause + Number(declaration.sheetId !== winners[0]?.declaration.sheetId);
  });
  return scores.length > 0 ? Math.max(...scores) : 2;
}

/** Each rule is placed at its first declaration. */
async function rulesOf(
  citations: Citations,
  written: Declaration[],
  styles: ElementStyles,
): Promise<string[] | undefined> {
  const firsts = written.filter(
    ({ kind, selector, rule, order }) =>
      kind === 'rule' &&
      selector !== '*' &&
      !written.some((other) => other.rule === rule && other.order < order),
  );
  const shown = citations.isBrief ? firsts.slice(0, BRIEF.rules) : firsts;
  const cited = await Promise.all(
    shown.map((declaration) => citations.cite({ declaration, level: 0 }, styles, '')),
  );
  const lines = cited.map(({ selector, source }) => `${selector} ${source}`);
  if (shown.length < firsts.length) lines.push(`and ${firsts.length - shown.length} more`);
  return lines.length > 0 ? lines : undefined;
}
