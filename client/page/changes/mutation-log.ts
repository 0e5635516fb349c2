import { isBackground } from '../work/work.ts';

const OPTIONS = { subtree: true, childList: true, characterDataOldValue: true, attributeOldValue: true };
const MAX_PASSING = 20;
/** Attributes that change nothing on the screen. React also copies a password into the `value` attribute. */
const UNTOLD_ATTRIBUTES = /^(value|id|tabindex|data-(v-|focus|hover).*|aria-(describedby|controls|owns))$/;

/** Remembers how each node was before an action first changed it. */
export class MutationLog {
  readonly oldChildren = new Map<Node, Node[]>();
  readonly oldData = new Map<Node, string>();
  readonly oldAttributes = new Map<Element, Map<string, string | null>>();
  /** Elements whose attributes were changed by work that ran anyway, such as a poll or a clock. */
  readonly restless = new Set<Node>();
  /** Elements that such work added or removed. */
  readonly strays = new Set<Node>();
  /** The last node in which such work changed text. */
  lastRestlessText?: Node;
  /** Rises with each change that the action makes. */
  batches = 0;
  /** Rises with each change that it makes to text or children. */
  contentChanges = 0;
  /** The first elements that were added, with their parents. */
  readonly #arrivals = new Map<Element, Node>();
  readonly #observer = new MutationObserver((records) => this.#take(records));

  constructor(roots: Node[]) {
    for (const root of roots) this.#observer.observe(root, OPTIONS);
  }

  /** How many nodes the action has changed. */
  get size(): number {
    return this.oldChildren.size + this.oldData.size + this.oldAttributes.size;
  }

  stop(): void {
    this.#take(this.#observer.takeRecords());
    this.#observer.disconnect();
  }

  /** The elements that came and went again during the action, such as a spinner or a short toast. */
  passing(): { element: Element; parent: Node }[] {
    const gone = [...this.#arrivals].filter(([element]) => !element.isConnected);
    const original = new Set(gone.length > 0 ? [...this.oldChildren.values()].flat() : []);
    return gone.flatMap(([element, parent]) => (original.has(element) ? [] : { element, parent }));
  }

  #take(records: MutationRecord[]): void {
    if (isBackground()) {
      for (const record of records) this.#noteRestless(record);
      return;
    }
    this.batches++;
    const firstChanged = new Map<Node, MutationRecord[]>();
    for (const record of records) {
      const { type, target } = record;
      if (type !== 'attributes') this.contentChanges++;
      if (type === 'attributes') this.#noteAttribute(record);
      else if (type === 'characterData') {
        if (!this.oldData.has(target)) this.oldData.set(target, record.oldValue ?? '');
      } else {
        const arrival = this.#arrivals.size < MAX_PASSING ? record.addedNodes[0] : undefined;
        if (arrival instanceof Element) this.#arrivals.set(arrival, target);
        if (this.oldChildren.has(target)) continue;
        const earlier = firstChanged.get(target);
        if (earlier) earlier.push(record);
        else firstChanged.set(target, [record]);
      }
    }
    for (const [parent, changes] of firstChanged) this.oldChildren.set(parent, undo(parent, changes));
  }

  #noteAttribute({ target, attributeName, oldValue }: MutationRecord): void {
    const [element, name] = [target as Element, attributeName ?? ''];
    if (UNTOLD_ATTRIBUTES.test(name)) return;
    const old = this.oldAttributes.get(element);
    if (old?.has(name) || (!old && oldValue === element.getAttribute(name))) return;
    this.oldAttributes.set(element, (old ?? new Map<string, string | null>()).set(name, oldValue));
  }

  #noteRestless({ type, target, addedNodes, removedNodes }: MutationRecord): void {
    if (type === 'attributes') this.restless.add(target);
    else this.lastRestlessText = target;
    for (const node of [...addedNodes, ...removedNodes]) if (node instanceof Element) this.strays.add(node);
  }
}

/** The children that a node had before the changes. A linked list keeps this linear in their number. */
function undo(parent: Node, changes: MutationRecord[]): Node[] {
  // The parent stands for the start of the list.
  const next = new Map<Node, Node | null>([[parent, parent.firstChild]]);
  for (let child = parent.firstChild; child; child = child.nextSibling) next.set(child, child.nextSibling);
  for (const { previousSibling, nextSibling, removedNodes } of changes.reverse()) {
    let last = previousSibling ?? parent;
    for (let index = 0; index < removedNodes.length; index++) {
      const node = removedNodes[index] as Node;
      next.set(last, node);
      last = node;
    }
    next.set(last, nextSibling);
  }
  const children = new Set<Node>();
  for (let child = next.get(parent); child && !children.has(child); child = next.get(child)) {
    children.add(child);
  }
  return [...children];
}
