import type { DomEffects } from '../types.ts';

const listed = (verb: string, items: string[] | undefined): string[] =>
  items ? [`${verb} ${items.join(' | ')}`] : [];

/** A report on the screen as one line of a timeline, with what a person would notice first at its start. */
export function describeInWords(dom: DomEffects): string {
  const { opened, closed, added, changed = [], moved, rows = [], states = [], removed, more } = dom;
  return [
    ...listed('opened', opened),
    ...listed('closed', closed),
    ...listed('added', added),
    ...changed.map(({ from, to, in: around }) => `${around ? `${around}: ` : ''}${from} → ${to}`),
    ...listed('moved', moved),
    ...rows.map(({ in: list, change, first }) => `${list}: ${change}, first ${first.join(' | ')}`),
    ...states,
    ...listed('removed', removed),
    ...(more ? ['and more'] : []),
  ].join('; ');
}
