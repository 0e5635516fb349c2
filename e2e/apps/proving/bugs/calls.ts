// Sightline's calls for a bug. They follow from the complaint by one rule, and none is chosen for a single bug.
import type { Bug, BugStep } from './bug.ts';
import { lineOf } from './evidence.ts';

export interface ToolCall {
  tool: string;
  args: object;
}

const withoutSelector = (step: BugStep) => ({ ...step, css: undefined });

export function stepsCall(
  { steps, isHurried }: Pick<Bug, 'steps' | 'isHurried'>,
  extra: object = {},
): ToolCall {
  const [only, ...others] = steps.map(withoutSelector);
  if (only && others.length === 0) return { tool: only.do, args: { ...only, do: undefined, ...extra } };
  return { tool: 'perform', args: { steps: [only, ...others], settle: isHurried && 'end', ...extra } };
}

function styleCall({ target, property }: NonNullable<Bug['style']>): ToolCall {
  return { tool: 'inspect_element', args: { target, styles: [property] } };
}

export function diagnosisCalls(bug: Bug): ToolCall[] {
  return bug.style ? [stepsCall(bug), styleCall(bug.style)] : [stepsCall(bug, { trace: true })];
}

export function checkCall(bug: Bug): ToolCall {
  // An edit of CSS leaves the page as it is, so the steps need not be taken again.
  if (bug.style) return styleCall(bug.style);
  if (bug.steps.at(-1)?.do !== 'navigate_page') return stepsCall(bug);
  // The reply of a reload has only the first lines of the page.
  const steps = [...bug.steps.map(withoutSelector), { do: 'wait_for', target: { text: bug.right } }];
  return { tool: 'perform', args: { steps } };
}

export function probeCall(bug: Bug, read: (file: string) => string): ToolCall | undefined {
  if (!bug.probe) return undefined;
  const { file, line, values } = bug.probe;
  return stepsCall(bug, { probes: [{ file, line: lineOf(read(file), line), values }] });
}
