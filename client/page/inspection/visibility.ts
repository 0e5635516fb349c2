// What keeps an element from being drawn, or from taking input.
import { lineageOf } from '../tree.ts';
import { causeOn, mention, styleOf } from './causes.ts';
import { containingBlocksOf, containingPropertyOf } from './clipping.ts';
import type { Problem } from './types.ts';

/** The reasons for which nothing of the element is drawn. */
export function hidingProblems(element: Element): Problem[] {
  const lineage = lineageOf(element);
  const problems: Problem[] = [];
  const hiddenBy = (step: Element, property: string, more = ''): void =>
    void problems.push(['Hidden by ', causeOn(step, property, element), `${more}.`]);
  for (const [index, step] of lineage.entries()) {
    const child = lineage[index - 1];
    if (styleOf(step, 'display') === 'none') hiddenBy(step, 'display', whyNotDisplayed(step));
    if (styleOf(step, 'opacity') === '0') hiddenBy(step, 'opacity');
    if (!child) continue;
    if (styleOf(step, 'content-visibility') === 'hidden') hiddenBy(step, 'content-visibility');
    if (step.matches('details:not([open])') && !child.matches('summary'))
      problems.push([`Hidden inside the closed ${mention(step)}.`]);
    if (step.shadowRoot && child.parentNode === step)
      problems.push([`Hidden, since no slot of ${mention(step)} takes it.`]);
  }
  if (/hidden|collapse/.test(styleOf(element, 'visibility'))) {
    const end = lineage.findIndex((step) => styleOf(step, 'visibility') === 'visible');
    hiddenBy(lineage.at(end === -1 ? -1 : end - 1) ?? element, 'visibility');
  }
  if (problems.length > 0 || element.checkVisibility() || styleOf(element, 'display') === 'contents')
    return problems;
  const select = element.closest('select');
  return [[select ? `Shown only while ${mention(select)} is open.` : 'The browser draws no box for it.']];
}

function whyNotDisplayed(element: Element): string {
  if (element.hasAttribute('hidden')) return ', which has the hidden attribute';
  return element.matches('dialog:not([open]), [popover]:not(:popover-open)') ? ', which is not open' : '';
}

export function inputProblems(element: Element): Problem[] {
  const lineage = lineageOf(element);
  const problems: Problem[] = [];
  if (styleOf(element, 'pointer-events') === 'none') {
    const end = lineage.findIndex((step) => styleOf(step, 'pointer-events') !== 'none');
    const source = lineage.at(end === -1 ? -1 : end - 1) ?? element;
    problems.push(['Clicks pass through it, because of ', causeOn(source, 'pointer-events', element), '.']);
  }
  const inert = lineage.find((step) => step.hasAttribute('inert'));
  if (inert)
    problems.push([`It takes no input, since ${inert === element ? 'it' : mention(inert)} is inert.`]);
  if (element.matches(':disabled')) {
    const fieldset = element.hasAttribute('disabled') ? null : element.closest('fieldset[disabled]');
    problems.push([fieldset ? `It is disabled by ${mention(fieldset)}.` : 'It is disabled.']);
  }
  if (styleOf(element, 'position') === 'fixed') {
    const [block] = containingBlocksOf(element);
    const property = block && containingPropertyOf(block);
    if (property)
      problems.push([
        'It is fixed to an ancestor, not the viewport, because of ',
        causeOn(block, property),
        '.',
      ]);
  }
  return problems;
}
