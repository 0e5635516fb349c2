// The browser leaves out the rules whose `@media`, `@container` or `@supports` does not hold. This finds them.
import type { Declaration as Parsed } from '../../../apps/sources/elements/declarations.ts';
import type { Declaration } from './declarations.ts';
import type { ElementStyles, Lost } from './element-styles.ts';
import type { Places } from './places.ts';
import type { StyleSession } from './style-session.ts';

export type Conditional = Parsed & { sheetId: string };

export async function conditionalDeclarations(session: StyleSession, places: Places): Promise<Conditional[]> {
  const { sheetIds } = session;
  const texts = await Promise.all(sheetIds.map((id) => session.textOf(id)));
  const parsed = await places.worker.call('conditionalDeclarations', texts);
  return sheetIds.flatMap((sheetId, index) => (parsed[index] ?? []).map((each) => ({ ...each, sheetId })));
}

/** Those of `candidates` whose selector matches the element, and which the browser did not apply. */
export async function inactiveAmong(
  session: StyleSession,
  ref: string,
  styles: ElementStyles,
  candidates: Conditional[],
): Promise<Lost[]> {
  const isApplied = ({ sheetId, line, column }: Conditional): boolean =>
    styles.declarations.some(
      (each) =>
        each.sheetId === sheetId && each.position?.line === line - 1 && each.position.column === column - 1,
    );
  const unapplied = candidates.filter((each) => !isApplied(each));
  if (unapplied.length === 0) return [];
  const rules = unapplied.map(({ selectors, atRules }) => ({
    selector: selectors.join(', '),
    conditions: atRules,
  }));
  const failures = await session.frame.call('failingCondition', ref, rules);
  const lost: Lost[] = [];
  for (const [index, each] of unapplied.entries()) {
    const failure = failures[index];
    if (!failure || !(await session.reaches(each.sheetId, ref))) continue;
    const { selectors, property, value, important, line, column, sheetId } = each;
    const declaration: Declaration = {
      ...{ kind: 'rule', selector: selectors.join(', '), property, value, important, isValid: true },
      ...{
        context: 0,
        layerRank: 0,
        order: 0,
        rule: each,
        sheetId,
        position: { line: line - 1, column: column - 1 },
      },
    };
    lost.push({ declaration, level: 0, why: `${failure} does not match` });
  }
  return lost;
}
