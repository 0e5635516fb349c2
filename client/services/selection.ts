import type { Client } from '../core/client.ts';
import { ancestorsOf, isFolded } from '../core/components.ts';
import { pickedElement, pointingMethods } from '../page/pointing/index.ts';
import { textOf } from '../page/tree.ts';
import { describeElement } from '../values/describe.ts';
import { fit } from '../values/fit.ts';
import { type Budget, drawSnapshot, usagePlace } from './snapshot.ts';

const STYLES = ['display', 'color', 'background-color', 'font-size', 'font-weight', 'padding', 'margin'];
const TEXT_LENGTH = 200;
const SHOWN_ANCESTORS = 8;

/** The person points at an element, and an agent reads which. */
export function selectionMethods(client: Client) {
  const sourceOf = (element: Element) =>
    usagePlace(client.adapters.map((adapter) => adapter.usageOf?.(element)).find(Boolean));

  return {
    ...pointingMethods((element) => ({ source: sourceOf(element) })),

    async get_selection({ maxTokens, detail = 'full' }: Budget) {
      const element = pickedElement();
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
          source: sourceOf(element),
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
