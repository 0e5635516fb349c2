const SHAPE_DEPTH = 3;
const SHORTEST_FOLD = 3;

/** Siblings that are left out together. */
export class Fold {
  readonly elements: Element[] = [];
}

/** Keeps the first `keep` children of each shape, and collapses later runs of them into folds. */
export function foldRepeats(children: Node[], keep: number): (Node | Fold)[] {
  if (children.length < keep + SHORTEST_FOLD) return children;
  const seen = new Map<string, number>();
  const items: (Node | Fold)[] = [];
  for (const child of children) {
    const last = items.at(-1);
    if (!(child instanceof Element)) {
      if (!(last instanceof Fold) || (child instanceof Text && child.data.trim())) items.push(child);
      continue;
    }
    const shape = shapeOf(child, SHAPE_DEPTH);
    const count = (seen.get(shape) ?? 0) + 1;
    seen.set(shape, count);
    if (count <= keep) items.push(child);
    else {
      const fold = last instanceof Fold ? last : new Fold();
      fold.elements.push(child);
      if (fold !== last) items.push(fold);
    }
  }
  return items.flatMap((item) =>
    item instanceof Fold && item.elements.length < SHORTEST_FOLD ? item.elements : item,
  );
}

function shapeOf(element: Element, depth: number): string {
  let shape = element.localName;
  // Rows and list items always count as repeats, whatever they contain.
  if (depth === 0 || shape === 'tr' || shape === 'li') return shape;
  let previous = '';
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    const part = shapeOf(child, depth - 1);
    if (part !== previous) shape += `(${part})`;
    previous = part;
  }
  return shape;
}
