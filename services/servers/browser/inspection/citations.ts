// Writes declarations out for a reply, each with its place.
import type { Cause, Problem } from '../../../../client/page/inspection/types.ts';
import type { SourceLocation } from '../../../apps/sources/elements/types.ts';
import { clip } from '../../../base/text/text.ts';
import type { Declaration } from './declarations.ts';
import { type Applied, ElementStyles } from './element-styles.ts';
import type { Places } from './places.ts';
import type { StyleSession } from './style-session.ts';

const BRIEF_LENGTH = 120;

export interface Cited {
  selector: string;
  property?: string;
  value: string;
  source: string;
  when?: string;
  inheritedFrom?: string;
  why?: string;
}

export class Citations {
  readonly session: StyleSession;
  readonly places: Places;
  readonly isBrief: boolean;
  readonly #known = new Map<Declaration, SourceLocation>();

  constructor(session: StyleSession, places: Places, isBrief: boolean) {
    this.session = session;
    this.places = places;
    this.isBrief = isBrief;
  }

  /** Places many declarations at once, so that each sheet is parsed one time. */
  async learn(declarations: Declaration[]): Promise<void> {
    const unknown = declarations.filter((each) => !this.#known.has(each));
    for (const [each, place] of await this.places.declarations(this.session, unknown))
      this.#known.set(each, place);
  }

  /** For a declaration that has been learnt. */
  isAppRule(declaration: Declaration): boolean {
    return declaration.kind === 'rule' && this.#known.get(declaration)?.library !== true;
  }

  async cite({ declaration, level }: Applied, styles: ElementStyles, asked: string): Promise<Cited> {
    const { selector, property, value, important, conditions } = declaration;
    const element = styles.facts.lineage[level];
    return {
      selector: this.#shorten(
        selector.replace(/\[data-v-[\da-f]+\]/g, (scope) => (this.isBrief ? '' : scope)).trim() || '*',
      ),
      property: property === asked ? undefined : property,
      value: this.#shorten(value) + (important ? ' !important' : ''),
      source: await this.#sourceOf(declaration, element?.ref ?? ''),
      when: conditions,
      inheritedFrom: level > 0 ? element?.label : undefined,
    };
  }

  async sentences(problems: Problem[]): Promise<string[]> {
    const causes = problems.flat().filter((part) => typeof part !== 'string');
    const explained = await Promise.all(
      causes.map(async (cause) => {
        const styles = await ElementStyles.read(this.session, cause.ref, [cause.property]);
        const { winner } = styles.contest(styles.longhandsOf(cause.property)[0] ?? cause.property);
        return { cause, styles, winner };
      }),
    );
    await this.learn(explained.flatMap(({ winner }) => winner?.declaration ?? []));
    const phrases = new Map<Cause, string>();
    for (const { cause, styles, winner } of explained) {
      const rule = winner && (await this.cite(winner, styles, cause.property));
      const { property, value, label } = cause;
      // A computed size or transform says less than what is written, and a variable says less than its value.
      const written = rule && (rule.value.includes('var(') ? `${rule.value} = ${value}` : rule.value);
      const origin = rule ? `${rule.selector}, ${rule.source}` : 'no rule sets it';
      phrases.set(
        cause,
        `${rule?.property ?? property}: ${written ?? value}${label ? ` on ${label}` : ''} (${origin})`,
      );
    }
    return problems.map((parts) =>
      parts.map((part) => (typeof part === 'string' ? part : phrases.get(part))).join(''),
    );
  }

  async #sourceOf(declaration: Declaration, ref: string): Promise<string> {
    if (declaration.kind === 'browser') return "the browser's default";
    if (declaration.kind === 'inline' || declaration.kind === 'attribute') {
      const { source } = await this.places.origin(ref, false);
      return source ? `on the element: ${source}` : 'on the element';
    }
    await this.learn([declaration]);
    return this.#known.get(declaration)?.text ?? 'no place in source';
  }

  #shorten(text: string): string {
    return this.isBrief ? clip(text, BRIEF_LENGTH) : text;
  }
}
