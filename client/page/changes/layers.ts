import { nameOf } from '../aria.ts';
import { HEADINGS, shorten, squash } from '../tree.ts';
import type { Block } from './text-diff.ts';
import type { View } from './views.ts';

const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
const LAYERS = `${DIALOGS}, [role=menu], [role=listbox], [role=tooltip], [popover]`;
const MAX_BLOCKS = 50;

export interface Layer {
  block: Block;
  /** Whether it holds all the text of its block. */
  isWhole: boolean;
  /** Such as `dialog "Edit order"`. */
  label: string;
}

/** The dialogs, menus and the like among the blocks that came or went. */
export function layersIn(blocks: Block[], view: View): Layer[] {
  return blocks.slice(0, MAX_BLOCKS).flatMap((block) => {
    const { root, lines } = block;
    const isSeen = (element: Element | undefined): boolean =>
      element === root || (element !== undefined && view.isSeen(element) && isSeen(view.parentOf(element)));
    const [outer, inner] = [root, ...root.querySelectorAll(LAYERS)].filter(
      (element) => element.matches(LAYERS) && isSeen(element),
    );
    // Some libraries call each of their pop-ups a tooltip, whatever it holds.
    const element = outer?.role === 'tooltip' ? (inner ?? outer) : outer;
    if (!outer || !element) return [];
    const isInside = (step: Element | undefined): boolean =>
      step !== undefined && (step === outer || isInside(view.parentOf(step)));
    const isWhole = lines.every((line) => isInside(line.element));
    // A menu that is only one part of a new screen has not been opened.
    return isWhole || element.matches(DIALOGS) ? { block, isWhole, label: labelOfLayer(element) } : [];
  });
}

function labelOfLayer(element: Element): string {
  const role = element.role ?? (element.localName === 'dialog' ? 'dialog' : 'popover');
  if (role === 'tooltip') return role;
  const name = (element.isConnected ? nameOf(element) : element.ariaLabel) || titleOf(element);
  return name ? `${role} ${JSON.stringify(shorten(name, 80))}` : role;
}

/** `aria-labelledby` no longer resolves once a dialog has left the document. */
function titleOf(element: Element): string {
  const id = element.getAttribute('aria-labelledby');
  const title = (id && element.querySelector(`#${CSS.escape(id)}`)) || element.querySelector(HEADINGS);
  return squash(title?.textContent ?? '');
}
