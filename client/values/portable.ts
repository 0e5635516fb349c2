/** Whether a value may move into new code. A function holds old code, and a node belongs to the old rendering. */
export function isPortable(value: unknown): boolean {
  const sample: unknown = Array.isArray(value) ? value[0] : value;
  return typeof sample !== 'function' && !(sample instanceof Node);
}

/** The writable properties of an object that hold portable values. */
export function portableDataOf(values: object): Record<string, unknown> {
  const isWritable = (key: string): boolean =>
    Object.getOwnPropertyDescriptor(values, key)?.writable === true;
  return Object.fromEntries(
    Object.entries(values).filter(([key, value]) => isWritable(key) && isPortable(value)),
  );
}
