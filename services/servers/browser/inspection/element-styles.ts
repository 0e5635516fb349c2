// The cascade of one element: which declaration gives each property its value, and which ones lost.
import type { StyleFacts } from '../../../../client/page/inspection/types.ts';
import { byStrength, physicalLonghands, sets, whyLost, winnerOf } from './cascade.ts';
import type { Declaration } from './declarations.ts';
import { isInherited } from './properties.ts';
import type { MatchedStyles, StyleSession } from './style-session.ts';

/** A declaration, and the element that it is for: 0 is this element, 1 its parent, and so on. */
export interface Applied {
  declaration: Declaration;
  level: number;
}

export interface Lost extends Applied {
  why: string;
}

export interface Contest {
  winner?: Applied;
  lost: Lost[];
}

export class ElementStyles {
  readonly facts: StyleFacts;
  readonly #matched: MatchedStyles;

  private constructor(matched: MatchedStyles, facts: StyleFacts) {
    this.#matched = matched;
    this.facts = facts;
  }

  /** `asked` are the properties whose values are wanted, and `others` any more that will be expanded. */
  static async read(
    session: StyleSession,
    ref: string,
    asked: string[],
    others: string[] = [],
  ): Promise<ElementStyles> {
    const matched = await session.matched(ref);
    const names = new Set([...matched.levels.flat().map(({ property }) => property), ...others]);
    const standard = [...names].filter((name) => !name.startsWith('--'));
    return new ElementStyles(matched, await session.frame.call('readStyles', ref, standard, asked));
  }

  get declarations(): Declaration[] {
    return this.#matched.levels[0] ?? [];
  }

  isKnown(property: string): boolean {
    return this.longhandsOf(property).length > 0;
  }

  longhandsOf(property: string): string[] {
    const [flow] = this.facts.lineage;
    return property.startsWith('--') || !flow
      ? [property]
      : physicalLonghands(property, this.facts.longhands, flow);
  }

  /** Follows inheritance from `level` upwards. */
  contest(longhand: string, level = 0): Contest {
    const [declarations, flow] = [this.#matched.levels[level], this.facts.lineage[level]];
    if (!declarations || !flow) return { lost: [] };
    const rivals = declarations
      .filter((each) => each.property === longhand || sets(each, longhand, this.facts.longhands, flow))
      .sort(byStrength);
    const winner = winnerOf(rivals);
    const lost = rivals
      .filter((rival) => rival !== winner)
      .map((declaration) => ({ declaration, level, why: whyLost(declaration, winner) }));
    const inherits = isInherited(longhand) && !this.#matched.uninherited.includes(longhand);
    const own = winner && { declaration: winner, level };
    if (
      !winner
        ? !inherits
        : winner.value !== 'inherit' && !(inherits && /^(?:unset|revert)/.test(winner.value))
    ) {
      const passed =
        inherits && level === 0 && winner?.kind === 'browser' ? this.contest(longhand, 1).winner : undefined;
      // A control takes its font and color from the browser's rules, which surprises those who set them further out.
      if (passed?.declaration.kind === 'rule')
        lost.push({ ...passed, why: 'only inherited, and the element has its own' });
      return { winner: own, lost };
    }
    const above = this.contest(longhand, level + 1);
    return { winner: above.winner ?? own, lost: [...lost, ...above.lost] };
  }
}
