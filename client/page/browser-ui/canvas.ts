import { labelOf } from '../aria.ts';
import { isShown } from '../tree.ts';
import { isBackground } from '../work/work.ts';
import { wrap } from '../work/wrap.ts';
import { queueMicrotask, requestAnimationFrame, send, setTimeout } from './notices.ts';

/**
 * The context methods that change pixels. For WebGPU, `getCurrentTexture` stands in for drawing.
 */
const PAINTING = [
  ...['fill', 'stroke', 'fillRect', 'strokeRect', 'clearRect', 'fillText', 'strokeText', 'reset'],
  ...['drawImage', 'putImageData', 'transferFromImageBitmap', 'getCurrentTexture'],
  ...['clear', 'drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced'],
  ...['drawRangeElements', 'blitFramebuffer', 'clearBufferfv'],
];

/**
 * After this many calls in one task the original methods are restored, so that a busy chart is not
 * slowed down.
 */
const CALLS_PER_TASK = 100;
/** How long an action that changed nothing else waits for the page's render loop to draw. */
const LOOP_WAIT_MS = 250;
const MAX_CANVASES = 200;
const MAX_NAMED = 3;

type Method = (...args: unknown[]) => unknown;

interface Trap {
  prototype: object;
  name: string;
  original: Method;
  proxy: Method;
}

/** The prototypes of the kinds of context that this document has asked for. Most documents have none. */
const prototypes = new Set<object>();
/** The element that shows each context or offscreen canvas. */
const elements = new WeakMap<object, HTMLCanvasElement>();
const canvases = new Set<WeakRef<HTMLCanvasElement>>();
const known = new WeakSet<HTMLCanvasElement>();
/** The canvases that were transferred to an OffscreenCanvas which this thread does not draw on. */
const drawnElsewhere = new WeakSet<HTMLCanvasElement>();
let current: CanvasWatch | undefined;

export function followCanvases(): void {
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    wrap<object>(prototype, 'getContext', (proceed, args, canvas) => {
      const context = proceed(args) as object | null;
      const element = canvas instanceof HTMLCanvasElement ? canvas : elements.get(canvas);
      if (!context || !element || elements.has(context)) return context;
      remember(context, element);
      drawnElsewhere.delete(element);
      prototypes.add(Object.getPrototypeOf(context) as object);
      current?.arm();
      return context;
    });
  }
  wrap(HTMLCanvasElement.prototype, 'transferControlToOffscreen', (proceed, args, element) => {
    const offscreen = proceed(args) as object;
    remember(offscreen, element);
    drawnElsewhere.add(element);
    return offscreen;
  });
  // Setting the width, even to what it was, is a usual way to wipe a canvas.
  const { set } = Object.getOwnPropertyDescriptor(HTMLCanvasElement.prototype, 'width') as { set: Method };
  const apply = (original: Method, element: HTMLCanvasElement, args: unknown[]): void => {
    Reflect.apply(original, element, args);
    if (known.has(element)) current?.note(element);
  };
  Object.defineProperty(HTMLCanvasElement.prototype, 'width', { set: new Proxy(set, { apply }) });
}

function remember(surface: object, element: HTMLCanvasElement): void {
  elements.set(surface, element);
  if (known.has(element)) return;
  known.add(element);
  if (canvases.size >= MAX_CANVASES)
    for (const ref of canvases) if (!ref.deref()?.isConnected) canvases.delete(ref);
  if (canvases.size < MAX_CANVASES) canvases.add(new WeakRef(element));
}

const isVisible = (canvas: HTMLCanvasElement): boolean =>
  canvas.isConnected && isShown(canvas) && canvas.offsetWidth * canvas.offsetHeight > 0;

function namesOf(list: HTMLCanvasElement[]): string {
  const more = list.length > MAX_NAMED ? ` and ${list.length - MAX_NAMED} more` : '';
  const nameOf = (canvas: Element): string => labelOf(canvas).replace(/^(?!canvas)\S+/, 'canvas');
  return list.slice(0, MAX_NAMED).map(nameOf).join(', ') + more;
}

/**
 * Records which canvases are drawn on during one action. The painting methods are wrapped only for
 * that time.
 */
export class CanvasWatch {
  readonly #drawn = new Set<HTMLCanvasElement>();
  readonly #animated = new Set<HTMLCanvasElement>();
  readonly #traps = new Map<object, Trap[]>();
  #calls = 0;
  #wasCutShort = false;
  #onDraw?: () => void;

  begin(): void {
    activate(this);
    this.arm();
  }

  arm(): void {
    for (const prototype of prototypes) {
      if (this.#traps.has(prototype)) continue;
      const traps = PAINTING.flatMap((name) => {
        const original = Object.getOwnPropertyDescriptor(prototype, name)?.value as Method | undefined;
        return original ? { prototype, name, original, proxy: new Proxy(original, PAINT_HANDLER) } : [];
      });
      for (const { name, proxy } of traps) Reflect.set(prototype, name, proxy);
      this.#traps.set(prototype, traps);
    }
  }

  note(canvas: HTMLCanvasElement | undefined): void {
    const isOwn = !isBackground();
    if (canvas && this.#drawn.size + this.#animated.size < MAX_CANVASES) {
      (isOwn ? this.#drawn : this.#animated).add(canvas);
      this.#onDraw?.();
    }
    if (++this.#calls !== CALLS_PER_TASK) return;
    this.#disarm();
    this.#wasCutShort ||= isOwn;
    queueMicrotask(() => {
      this.#calls = 0;
      if (current === this) this.arm();
    });
  }

  stop(): void {
    if (current === this) activate(undefined);
    this.#disarm();
  }

  /**
   * `isAllStill` means that nothing else changed, so the canvases decide whether the action had an
   * effect.
   */
  async finish(isAllStill: boolean): Promise<void> {
    const drawn = [...this.#drawn].filter(isVisible);
    const visible = (): HTMLCanvasElement[] =>
      [...canvases].flatMap((ref) => ref.deref() ?? []).filter(isVisible);
    if (drawn.length > 0) {
      const others = this.#wasCutShort && visible().length > drawn.length ? ', and perhaps on others' : '';
      send({ text: `The page drew on ${namesOf(drawn)}${others}. take_screenshot shows it.` });
    } else if (isAllStill) await this.#tellDoubt(visible());
    this.stop();
  }

  /**
   * Warns that the action may have had an effect: a game or map draws its response from a loop that
   * was already running.
   */
  async #tellDoubt(visible: HTMLCanvasElement[]): Promise<void> {
    const moving = (): HTMLCanvasElement[] =>
      visible.filter((canvas) => this.#animated.has(canvas) || this.#drawn.has(canvas));
    const unseen = visible.filter((canvas) => drawnElsewhere.has(canvas));
    if (visible.length > 0 && unseen.length === 0 && moving().length === 0) {
      await new Promise<void>((resolve) => {
        this.#onDraw = () => moving().length > 0 && resolve();
        requestAnimationFrame(() => setTimeout(resolve, LOOP_WAIT_MS));
        setTimeout(resolve, 2 * LOOP_WAIT_MS);
      });
    }
    const [list, how] =
      moving().length > 0 ? [moving(), 'The page keeps redrawing'] : [unseen, 'A worker draws'];
    if (list.length > 0)
      send({
        doubt: `${how} ${namesOf(list)}, so whether the action changed it is unknown. take_screenshot shows it.`,
      });
  }

  #disarm(): void {
    for (const { prototype, name, original, proxy } of [...this.#traps.values()].flat()) {
      // The page may have put a method of its own there meanwhile.
      if (Reflect.get(prototype, name) === proxy) Reflect.set(prototype, name, original);
    }
    this.#traps.clear();
  }
}

const PAINT_HANDLER: ProxyHandler<Method> = {
  apply(original, context: object, args) {
    const result: unknown = Reflect.apply(original, context, args);
    current?.note(elements.get(context));
    return result;
  },
};

function activate(watch: CanvasWatch | undefined): void {
  current = watch;
}
