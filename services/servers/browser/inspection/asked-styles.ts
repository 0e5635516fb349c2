// The `styles` of a reply, for the properties that were asked for.
import { ToolError } from '../../../base/tool-error.ts';
import type { Citations } from './citations.ts';
import { ElementStyles } from './element-styles.ts';
import { conditionalDeclarations, inactiveAmong } from './inactive-rules.ts';
import { CONTEXT_PROPERTIES } from './ineffective.ts';
import { entriesOf, type Outcome, outcomeOf, type StyleReport } from './style-entries.ts';

export async function askedStyles(citations: Citations, ref: string, names: string[]): Promise<StyleReport> {
  const { session, places } = citations;
  const asked = [...new Set(names.map(cssName))];
  const conditional = await conditionalDeclarations(session, places);
  const styles = await ElementStyles.read(
    session,
    ref,
    [...asked, ...CONTEXT_PROPERTIES],
    conditional.map(({ property }) => property),
  );
  const unknown = asked.filter((name) => !styles.isKnown(name));
  if (unknown.length > 0) {
    const problem = `The browser knows no CSS property ${unknown.map((name) => JSON.stringify(name)).join(' or ')}.`;
    throw new ToolError(
      'INVALID_ARGUMENT',
      problem,
      'Give names such as "color", "margin-top" or "--accent".',
    );
  }
  const overlaps = (first: string, second: string): boolean =>
    styles.longhandsOf(first).some((longhand) => styles.longhandsOf(second).includes(longhand));
  const wanted = new Set(
    [...new Set(conditional.map(({ property }) => property))].filter((name) =>
      asked.some((each) => overlaps(each, name)),
    ),
  );
  const inactive = await inactiveAmong(
    session,
    ref,
    styles,
    conditional.filter(({ property }) => wanted.has(property)),
  );
  const outcomes = asked.map((name): [string, Outcome] => {
    const { winners, lost } = outcomeOf(styles, name);
    return [
      name,
      {
        winners,
        lost: [...lost, ...inactive.filter(({ declaration }) => overlaps(name, declaration.property))],
      },
    ];
  });
  await citations.learn(
    outcomes.flatMap(([, { winners, lost }]) => [...winners, ...lost].map(({ declaration }) => declaration)),
  );
  return { styles: await entriesOf(citations, styles, outcomes) };
}

/** `backgroundColor` is how a model that has just read JSX writes it. */
function cssName(name: string): string {
  const trimmed = name.trim();
  if (trimmed.startsWith('--')) return trimmed;
  return trimmed
    .replace(/(?<=[a-z])[A-Z]/g, '-$&')
    .toLowerCase()
    .replace(/^webkit-/, '-webkit-');
}
