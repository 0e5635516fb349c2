import { labelOf } from '../aria.ts';
import { focusedElement } from '../tree.ts';
import { wrap } from '../work/wrap.ts';
import { afterEvent, listen } from './notices.ts';

const REMEDY = 'Set the value with fill.';

/** The field whose picker was last asked for, which need not have the focus. */
let asked: WeakRef<Element> | undefined;

export function followPickers(): void {
  for (const { prototype } of [HTMLInputElement, HTMLSelectElement]) {
    wrap<Element>(prototype, 'showPicker', (proceed, args, field) => {
      const result = proceed(args);
      if (!field.matches('[type=file]')) asked = new WeakRef(field);
      return result;
    });
  }
  const onPress = (event: Event): void => {
    const [field] = event.composedPath();
    const opensPicker =
      event.type === 'mousedown'
        ? field instanceof HTMLSelectElement && !field.multiple && field.size < 2
        : field instanceof HTMLInputElement && field.type === 'color';
    if (opensPicker && (event as MouseEvent).button === 0)
      afterEvent(() => event.defaultPrevented || (asked = new WeakRef(field as Element)));
  };
  listen('mousedown', onPress);
  listen('click', onPress);
}

/** The select, or the date or colour field, whose picker is open. The browser draws it outside the document. */
function openPicker(): Element | undefined {
  // Inside `:is`, a browser that does not know `:open` matches nothing and does not throw.
  return [focusedElement(), asked?.deref()].find((field) =>
    field?.matches(':is(select:open, input:open):not([type=file])'),
  );
}

/**
 * Call this as an action begins. The returned function describes what the action did to a picker.
 */
export function watchPickers(): () => string | undefined {
  const [before, askedBefore] = [openPicker(), asked];
  return () => {
    const after = openPicker();
    const wanted = asked === askedBefore ? undefined : asked?.deref();
    if (after)
      return after === before ? undefined : `The browser opened its picker for ${labelOf(after)}. ${REMEDY}`;
    // In the desktop app, a picker opens only in the tab that has the keyboard focus.
    if (wanted && wanted !== before)
      return `The browser did not keep open its picker for ${labelOf(wanted)}. ${REMEDY}`;
    return before && `The picker for ${labelOf(before)} closed.`;
  };
}
