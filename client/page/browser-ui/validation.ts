import { isField, labelOf } from '../aria.ts';
import { focusedElement, isWithin, shorten } from '../tree.ts';
import { wrap } from '../work/wrap.ts';
import { afterEvent, listen, prototypeOf, teller } from './notices.ts';

const VALIDATING = [
  'HTMLFormElement',
  'HTMLInputElement',
  'HTMLSelectElement',
  'HTMLTextAreaElement',
  'ElementInternals',
];

/** An event loses its target when it leaves a shadow root, so the field is kept beside it. */
interface Refusal {
  event: Event;
  field: Element;
}

const internalsOf = new WeakMap<object, ElementInternals>();
let refused: Refusal[] = [];
let silentChecks = 0;

/** Reports the validation bubble that the browser shows at an invalid field. */
export function followValidation(): void {
  addEventListener('invalid', onInvalid, true);
  // An `invalid` event does not leave its shadow root, so each root gets a listener before its form
  // is submitted.
  const listenIn = (root: unknown): void => {
    if (root instanceof ShadowRoot) root.addEventListener('invalid', onInvalid, true);
  };
  for (const type of ['click', 'keydown']) listen(type, (event) => event.composedPath().forEach(listenIn));
  for (const prototype of VALIDATING.map(prototypeOf)) {
    // `checkValidity` fires the same events and shows no bubble.
    wrap(prototype, 'checkValidity', (proceed, args) => {
      silentChecks++;
      try {
        return proceed(args);
      } finally {
        silentChecks--;
      }
    });
    for (const name of ['reportValidity', 'requestSubmit']) {
      wrap(prototype, name, (proceed, args, self) => {
        if (self instanceof Node) listenIn(self.getRootNode());
        return proceed(args);
      });
    }
  }
  wrap(HTMLElement.prototype, 'attachInternals', (proceed, args, element) => {
    const internals = proceed(args) as ElementInternals;
    internalsOf.set(element, internals);
    return internals;
  });
}

function onInvalid(event: Event): void {
  if (!event.isTrusted || silentChecks > 0) return;
  if (refused.push({ event, field: event.target as Element }) > 1) return;
  const tell = teller();
  afterEvent(() => {
    tell(describeBubble(refused));
    refused = [];
  });
}

/** The browser focuses the field at which it shows the bubble, and hides the bubble when the focus leaves. */
function describeBubble(refusals: Refusal[]): string | undefined {
  const invalid = new Set(refusals.flatMap(({ event, field }) => (event.defaultPrevented ? [] : field)));
  const focused = focusedElement();
  const field = focused && [...invalid].find((candidate) => isWithin(focused, candidate));
  const message = field && (isField(field) ? field : internalsOf.get(field))?.validationMessage;
  if (!field || !message) return undefined;
  const more = invalid.size - 1;
  const others = more === 0 ? '' : ` ${more} more ${more === 1 ? 'field is' : 'fields are'} invalid.`;
  return `Validation message at ${labelOf(field)}: "${shorten(message, 200)}"${others}`;
}
