import type { Client } from '../core/client.ts';
import { ancestorsOf, isFolded } from '../core/components.ts';
import { textOf } from '../page/tree.ts';
import { describeElement } from '../values/describe.ts';
import { fit } from '../values/fit.ts';
import { boundsOf, drawMark } from './overlay.ts';
import { type Budget, drawSnapshot, usagePlace } from './snapshot.ts';

/** All the events of a mouse press. None may reach the app while the user is picking an element. */
const PRESS_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'];
const STYLES = ['display', 'color', 'background-color', 'font-size', 'font-weight', 'padding', 'margin'];
const TEXT_LENGTH = 200;
const SHOWN_ANCESTORS = 8;

/** The person points at an element, and an agent reads which. */
export function selectionMethods(client: Client) {
  let picked: Element | undefined;
  let picking: AbortController | undefined;

  function startPicking({ signal }: AbortController): void {
    let removeMark = (): void => undefined;
    signal.onabort = () => removeMark();
    const on = (type: string, listener: (event: Event, target: Element) => void): void => {
      const withTarget = (event: Event): void =>
        listener(event, event.composedPath().find((node) => node instanceof Element) ?? document.body);
      addEventListener(type, withTarget, { capture: true, signal });
    };
    on('pointerover', (_, target) => {
      removeMark();
      removeMark = drawMark(() => boundsOf([target]), { label: client.components.ownerOf(target)?.name });
    });
    on('keydown', (event) => (event as KeyboardEvent).key === 'Escape' && finish(picked));
    for (const type of PRESS_EVENTS) {
      on(type, (event, target) => {
        event.preventDefault();
        event.stopImmediatePropagation();
        // A disabled control gets pointer events, and no click.
        if (type === 'click' || (type === 'pointerup' && target.closest(':disabled'))) finish(target);
      });
    }
  }

  function finish(element: Element | undefined): void {
    picking?.abort();
    picked = element;
    client.notify('selection_changed', { componentId: element && client.components.ownerOf(element)?.id });
  }

  return {
    pick_element({ cancel = false }: { cancel?: boolean }) {
      picking?.abort();
      if (!cancel) startPicking((picking = new AbortController()));
      return { picking: !cancel };
    },

    async get_selection({ maxTokens, detail = 'full' }: Budget) {
      const element = picked;
      if (!element?.isConnected) {
        const cause = element ? 'The picked element has left the page.' : 'Nothing is picked.';
        return {
          selected: false,
          note: `${cause} Ask the person to pick an element with the Inspector's picker.`,
        };
      }
      const component = client.components.ownerOf(element, detail);
      const snapshot = component && (await drawSnapshot(component, detail));
      const ancestors = component ? ancestorsOf(component).filter((above) => !isFolded(above, detail)) : [];
      const styles = getComputedStyle(element);
      const { x, y, width, height } = element.getBoundingClientRect();
      return fit(maxTokens, (serializer) => ({
        selected: true,
        element: {
          html: describeElement(element),
          text: textOf(element, maxTokens ? TEXT_LENGTH : Infinity),
          source: usagePlace(client.adapters.map((adapter) => adapter.usageOf?.(element)).find(Boolean)),
          rect: { x, y, width, height },
          styles: Object.fromEntries(STYLES.map((name) => [name, styles.getPropertyValue(name)])),
        },
        component: snapshot?.(serializer),
        ancestors: ancestors
          .slice(0, maxTokens && SHOWN_ANCESTORS)
          .map(({ name, id }) => ({ className: name, id })),
      }));
    },
  };
}
