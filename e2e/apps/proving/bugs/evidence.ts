import type { Bug } from './bug.ts';

export type Evidence = 'line' | 'value' | 'none';

export function lineOf(source: string, part: string): number {
  const [before = '', ...after] = source.split(part);
  if (after.length !== 1) throw new Error(`The file has this ${after.length} times, not once: ${part}`);
  return before.split('\n').length;
}

/** What a reply holds of the cause. `source` is the file with the bug in it. */
export function evidenceIn(reply: string, bug: Bug, source: string): Evidence {
  const named = new Set(reply.match(/src\/[\w/.-]+:\d+/g));
  if (bug.fault.some((part) => named.has(`${bug.patch.file}:${lineOf(source, part)}`))) return 'line';
  return bug.wrongValue?.test(reply) ? 'value' : 'none';
}

/** Whether a reply of Sightline shows the app working as it should. */
export function showsCure(reply: string, { style, cured, right }: Bug): boolean {
  if (!style) return cured?.test(reply) ?? reply.includes(right);
  const { styles } = JSON.parse(reply) as { styles: Record<string, { value: string }> };
  return styles[style.property]?.value === right;
}
