// Signals, subjects and form controls: the boxes in which an Angular app keeps its state.
import type { Callable } from '../../core/adapter.ts';
import { type Bag, isFunction, isObject } from '../../values/kinds.ts';
import { isUnknown, peek } from '../../values/peek.ts';
import { proxies } from '../../values/proxies.ts';
import { Unknown } from '../../values/types.ts';

export interface SignalNode {
  value: unknown;
  version: number;
  /** Only a computed or linked signal has it. */
  computation?: unknown;
  producers?: Link;
  /** Angular 19 and earlier keep the links in two lists. */
  producerNode?: SignalNode[];
  producerLastReadVersion?: number[];
  applyValueToInputSignal?(node: SignalNode, value: unknown): void;
}

interface Link {
  producer: SignalNode;
  lastReadVersion?: number;
  nextProducer?: Link;
}

export function signalNodeOf(value: unknown): SignalNode | undefined {
  if (!isFunction(value) || proxies.has(value)) return undefined;
  const key = Object.getOwnPropertySymbols(value).find(({ description }) => description === 'SIGNAL');
  return key && (Reflect.get(value, key) as SignalNode);
}

export function isWritableSignal(value: unknown): value is Callable & { set(value: unknown): void } {
  return signalNodeOf(value) !== undefined && Object.hasOwn(value as object, 'set');
}

const hasOwn = (value: unknown, ...keys: string[]): value is Bag =>
  isObject(value) && !proxies.has(value) && keys.every((key) => Object.hasOwn(value, key));

export const isSubject = (value: unknown): value is Bag => hasOwn(value, '_value', 'observers');
export const isControl = (value: unknown): value is Bag =>
  hasOwn(value, '_onDisabledChange', '_pendingDirty');
const isResource = (value: unknown): value is Bag =>
  hasOwn(value, 'value', 'isLoading') && signalNodeOf(value.isLoading) !== undefined;

/** Returns the data in a box, and any other value as it is. */
export function unbox(value: unknown): unknown {
  const node = signalNodeOf(value);
  // Computing a value would run the app's code.
  if (node) return isCurrent(node) ? node.value : new Unknown('computed');
  if (isSubject(value)) return value._value;
  if (isControl(value)) return controlData(value);
  return isResource(value) ? { value: value.value, status: value.status, error: value.error } : value;
}

/** Works like `unbox`, and also keeps the insides of RxJS out of whatever is shown. */
export function unwrapAngular(value: unknown): unknown {
  if (hasOwn(value, '_finalizers', '_parentage')) return '[Subscription]';
  const isStream =
    hasOwn(value, 'observers', 'isStopped') ||
    hasOwn(value, 'source', 'operator') ||
    hasOwn(value, '_subscribe');
  return isStream && !isSubject(value) && isFunction(peek(value, 'pipe')) ? '[Observable]' : unbox(value);
}

/** The function that replaces what a box holds. Undefined for any other value, and for a box that is read-only. */
export function setterOf(box: unknown): ((value: unknown) => void) | undefined {
  if (isWritableSignal(box)) return (value) => box.set(value);
  return isSubject(box) ? (value) => (box.next as Callable)(value) : undefined;
}

export function isBox(value: unknown): boolean {
  return !Object.is(unbox(value), value) && !isUnknown(value);
}

/** A group's own `errors` leave out those of its controls, which are what a developer looks for. */
function controlData(control: Bag): Bag {
  const errors: Bag = {};
  const collect = ({ errors: own, controls }: Bag, path: string[]): void => {
    if (own) Object.assign(errors, path.length > 0 ? { [path.join('.')]: own } : own);
    for (const [name, inner] of Object.entries(controls ?? {})) collect(inner as Bag, [...path, name]);
  };
  collect(control, []);
  const status = signalNodeOf(control.statusReactive)?.value ?? control.status;
  return { value: control.value, status, errors: Object.keys(errors).length > 0 ? errors : null };
}

function isCurrent(node: SignalNode, seen = new Set<SignalNode>()): boolean {
  if (!node.computation || seen.has(node)) return true;
  seen.add(node);
  // A symbol stands for a value that was never computed, or whose computation threw.
  return (
    typeof node.value !== 'symbol' &&
    linksOf(node).every(
      ({ producer, lastReadVersion }) => producer.version === lastReadVersion && isCurrent(producer, seen),
    )
  );
}

function linksOf({ producers, producerNode = [], producerLastReadVersion }: SignalNode): Link[] {
  const links: Link[] = producerNode.map((producer, at) => ({
    producer,
    lastReadVersion: producerLastReadVersion?.[at],
  }));
  for (let link = producers; link; link = link.nextProducer) links.push(link);
  return links;
}
