import { isEditor, isField, nameOf, roleOf, statesOf } from '../aria.ts';
import { codeEditorOf, isCodeInput } from '../editors.ts';
import { refOf } from '../refs.ts';
import { isFrame, shorten } from '../tree.ts';

/** Roles whose name already covers their content, unless they contain a control. */
const LEAVES =
  /^(button|link|heading|img|checkbox|radio|switch|option|tab|menuitem\w*|slider|progressbar|separator)$/;
/** Roles that add nothing to an outline. */
const SILENT = /^(generic|rowgroup|paragraph|document|term|definition|legend|html)$/;
/** Roles whose name would only repeat their content. */
const CONTAINERS = /^(row|cell|gridcell|columnheader|rowheader|listitem|treeitem|tooltip)$/;
const CONTROLS = 'a[href], button, input, select, textarea, iframe, [role=button], [role=link], [role=menu]';

/** What an editor holds is the page's content, so far more of it is shown than of a field's value. */
const EDITOR_TEXT_LENGTH = 3000;

export interface Line {
  /** The line's text. It is undefined for a plain container, which gets no line. */
  head?: string;
  isLeaf: boolean;
  isCell: boolean;
}

/** Describes one element for the outline. */
export function lineOf(element: Element): Line {
  let role = roleOf(element);
  if (role === 'generic' && element.matches('canvas, video, audio')) role = element.localName;
  const isLabelled = element.matches('[aria-label], [aria-labelledby]');
  const isCell = /cell$|header$/.test(role);
  if (SILENT.test(role) && isClickable(element)) role = 'clickable';
  const isSilent = SILENT.test(role) || isCell || role === 'region';
  if (isSilent && !isLabelled) return { isLeaf: false, isCell };

  const isWhole = isField(element) || isEditor(element) || isFrame(element);
  const isLeaf = isWhole || (LEAVES.test(role) && !element.querySelector(CONTROLS));
  const isNamed = isLabelled || !(CONTAINERS.test(role) || (LEAVES.test(role) && !isLeaf));
  const name = isNamed ? shorten(nameOf(element, role), 200) : '';
  const states = statesOf(
    element,
    isEditor(element) || isCodeInput(element) ? EDITOR_TEXT_LENGTH : undefined,
  );
  const marks = [...states, ...detailsOf(element, role), `ref=${refOf(element)}`];
  const head = [role, name && JSON.stringify(name), ...marks.map((mark) => `[${mark}]`)];
  return { head: head.filter(Boolean).join(' '), isLeaf, isCell };
}

function isClickable(element: Element): boolean {
  if (element.matches('label, body, html')) return false;
  if (element.matches('[onclick], [draggable=true], [tabindex="0"]')) return true;
  const hasPointer = (step: Element | null): boolean =>
    step !== null && getComputedStyle(step).cursor === 'pointer';
  return hasPointer(element) && !hasPointer(element.parentElement);
}

function detailsOf(element: Element, role: string): string[] {
  if (role === 'heading')
    return [`level=${element.getAttribute('aria-level') ?? element.localName.slice(1)}`];
  if (role === 'link') return [`href=${shorten(element.getAttribute('href') ?? '', 60)}`];
  if (isCodeInput(element) && codeEditorOf(element)?.isPartial()) return ['only the lines in view'];
  if (!(element instanceof HTMLSelectElement)) return [];
  const labels = [...element.options].map(({ label }) => shorten(label, 40));
  const more = labels.length > 10 ? `, and ${labels.length - 10} more` : '';
  return [`options: ${labels.slice(0, 10).join(', ')}${more}`];
}
