import { isEditor, isField, isPresented } from './aria.ts';
import { chooserOf, isFilter, takesText } from './choosers.ts';
import { codeEditorOf, isCodeInput } from './editors.ts';
import { fieldOf, findField, RANGES } from './fields.ts';
import { isKeyCatcher } from './surfaces.ts';

const LISTS_OPTIONS =
  '[role=combobox], [role=listbox], [role=radiogroup], [aria-haspopup=listbox], [aria-autocomplete=list]';

/** `chooser` takes only its options, `filter` takes text that narrows them, and `suggesting` takes any text. */
export type FieldKind = 'plain' | 'chooser' | 'filter' | 'suggesting' | 'range';

/** Returns the field or widget that `fill` should work on for this element. */
export function resolveField(element: Element): { field: Element; kind: FieldKind } {
  const chooser = chooserOf(element);
  if (chooser?.matches(LISTS_OPTIONS)) {
    const inner = findField(element);
    // A widget may keep its value in a hidden input, for the form around it.
    const isRealField = inner !== undefined && isPresented(inner) && inner.ariaHidden !== 'true';
    if (element === chooser || inner === chooser || !isRealField)
      return { field: chooser, kind: kindOf(chooser, true) };
  }
  const field = fieldOf(element);
  return { field, kind: kindOf(field, false) };
}

function kindOf(field: Element, isChooser: boolean): FieldKind {
  if (!isField(field) && field.matches(RANGES)) return 'range';
  if (!isChooser || field instanceof HTMLSelectElement || isEditor(field) || isCodeInput(field))
    return 'plain';
  if (!takesText(field)) return 'chooser';
  return isFilter(field) ? 'filter' : 'suggesting';
}

/** Chooses how to enter a text into this field. */
export function stepFor(field: Element, text: string): 'type' | 'delete' | 'keys' | 'paste' | 'replace' {
  if (isCodeInput(field)) return codeEditorOf(field)?.isTerminal ? 'keys' : 'paste';
  if (isKeyCatcher(field) && text) return 'keys';
  if (isEditor(field)) return text.includes('\n') ? 'paste' : 'replace';
  return text ? 'type' : 'delete';
}
