import { nameOf } from '../aria.ts';
import { shorten, squash } from '../tree.ts';
import type { Block } from './text-diff.ts';
import type { View } from './views.ts';

const DIALOGS = 'dialog, [role=dialog], [role=alertdialog]';
const LAYERS = `${DIALOGS}, [role=menu], [role=listbox], [role=tooltip], [popover]`;
const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading]';
const MAX_BLOCKS = 50;

export interface Layer {
  element: Element;
  /** Such as `dialog "Edit order"`. */
  label: string;
}

/** The dialogs, menus and the like among the blocks that came or went. */
export function layersIn(blocks: Block[], view: View): Layer[] {
  return blocks.slice(0, MAX_BLOCKS).flatMap(({ root, lines }) => {
    const isSeen = (element: Element | undefined): boolean =>
      element === root || (element !== undefined && view.isSeen(element) && isSeen(view.parentOf(element)));
    const element = root.matches(LAYERS) ? root : [...root.querySelectorAll(LAYERS)].find(isSeen);
    if (!element) return [];
    // A menu that is only one part of a new screen has not been opened.
    const isWhole = element.matches(DIALOGS) || lines.every((line) => element.contains(line.element));
    return isWhole ? { element, label: labelOfLayer(element) } : [];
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
