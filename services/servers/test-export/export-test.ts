import type { Args, Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { type Dependencies, isChecking, planTest } from './plan.ts';
import { TestWriter } from './test-writer.ts';

export async function exportTest(
  context: Dependencies,
  { name, ...span }: Args<'host', 'export_test'>,
  call: Call,
): Promise<Result<'host', 'export_test'>> {
  const plan = await planTest(context, span, call);
  const test = new TestWriter(plan).write(name ?? `what ${plan.author} did still works`);
  if (plan.steps.some(isChecking)) return test;
  const advice = plan.hasFix ? 'Take the steps again after the fix' : 'Take a step that changes the page';
  return { ...test, note: `It checks only that the page throws no error. ${advice}, and export again.` };
}
