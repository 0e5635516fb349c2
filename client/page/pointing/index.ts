import { pause } from '../../core/scheduling.ts';
import type { PlaceTag, Rect } from '../../protocol.ts';
import { describeElement } from '../../values/describe.ts';
import { hooks } from '../hooks.ts';
import { boundsOf } from '../overlay.ts';
import { lineageOf, textOf } from '../tree.ts';
import type { Detail } from '../types.ts';
import { type Picked, Picker } from './picker.ts';
import { type Anchor, anchorOf, type Pin, showPins } from './pins.ts';

/** The host asks again after this long, so that none of its requests times out while the person thinks. */
const POLL_MS = 1000;
const MAX_ELEMENTS = 10;
const TEXT_LENGTH = 200;

export interface PickedElement {
  html: string;
  text: string;
  box: Rect;
  componentId?: string;
  /** The ids of the element and those around it. A Neo.mjs component gives its id to its element. */
  domIds: string[];
  /** Only in Sightline's browser. */
  ref?: string;
  /** Only outside it. */
  source?: PlaceTag;
}

export interface Pick {
  url: string;
  elements: PickedElement[];
  moreElements: number;
  /** Around all that was picked, in the viewport. */
  area: Rect;
  isRegion: boolean;
  anchor: Anchor;
}

let picker: Picker | undefined;
let lastPicked: Element | undefined;

export const pickedElement = (): Element | undefined => lastPicked;

/** The person points at elements, and their notes are pinned to them. `identify` adds what its caller knows. */
export function pointingMethods(identify: (element: Element) => Partial<PickedElement>) {
  function describe(picked: Picked, detail: Detail): Pick {
    const elements = picked.elements.slice(0, MAX_ELEMENTS);
    return {
      url: location.href,
      elements: elements.map((element) => ({
        html: describeElement(element),
        text: textOf(element, TEXT_LENGTH),
        box: rounded(boundsOf([element])),
        componentId: hooks.componentIdOf?.(element, detail),
        domIds: lineageOf(element).flatMap((around) => around.getAttribute('id') ?? []),
        ...identify(element),
      })),
      moreElements: picked.elements.length - elements.length,
      area: rounded(picked.region ?? boundsOf(elements)),
      isRegion: picked.region !== undefined,
      anchor: anchorOf({ ...picked, elements }),
    };
  }

  return {
    pick_element({ cancel = false, multiple = false }: { cancel?: boolean; multiple?: boolean }) {
      picker?.end();
      picker = cancel ? undefined : new Picker(multiple);
      void picker?.outcome.then((picked) => (lastPicked = picked?.elements[0] ?? lastPicked));
      return { picking: !cancel };
    },

    async await_pick({ detail }: { detail: Detail }): Promise<{ picking: boolean; pick?: Pick }> {
      const outcome = await Promise.race([picker?.outcome, pause(POLL_MS).then(() => 'picking' as const)]);
      return outcome === 'picking'
        ? { picking: true }
        : { picking: false, pick: outcome && describe(outcome, detail) };
    },

    show_pins({ pins }: { pins: Pin[] }) {
      showPins(pins);
      return {};
    },
  };
}

export type PointingMethods = ReturnType<typeof pointingMethods>;

function rounded({ x, y, width, height }: Rect = new DOMRect()): Rect {
  return { x: Math.round(x), y: Math.round(y), width: Math.round(width), height: Math.round(height) };
}
