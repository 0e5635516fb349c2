interface Nestable {
  id: string;
  parentId?: string;
  startedAt: number;
}

/** Orders calls by their start, with those that a script made right below it. */
export function nest<Call extends Nestable>(calls: Call[]): (Call & { depth: number })[] {
  const ids = new Set(calls.map(({ id }) => id));
  const childrenOf = new Map<string | undefined, Call[]>();
  for (const call of calls.toSorted((a, b) => a.startedAt - b.startedAt)) {
    const parent = call.parentId !== undefined && ids.has(call.parentId) ? call.parentId : undefined;
    const siblings = childrenOf.get(parent) ?? [];
    siblings.push(call);
    childrenOf.set(parent, siblings);
  }
  const below = (parent: string | undefined, depth: number): (Call & { depth: number })[] =>
    (childrenOf.get(parent) ?? []).flatMap((call) => [{ ...call, depth }, ...below(call.id, depth + 1)]);
  return below(undefined, 0);
}
