import { ToolError } from '../../base/tool-error.ts';
import type { Result } from '../../core/catalog/operations.ts';
import type { Call } from '../../core/pipeline/call.ts';
import { type Dependencies, planTest } from './plan.ts';
import type { Span } from './recording.ts';
import { Replay } from './replay.ts';

/** An agent's replays share one set of cookies, so they must not overlap. */
const verifying = new WeakSet<Call['agent']>();

export async function verifyTest(
  context: Dependencies,
  span: Span,
  call: Call,
): Promise<Result<'host', 'verify_test'>> {
  if (verifying.has(call.agent))
    throw new ToolError('CONFLICT', 'A test is being verified already.', 'Wait for its result.');
  verifying.add(call.agent);
  try {
    const plan = await planTest(context, span, call);
    const patches = context.browser.patchesOf(plan.places);
    if (patches.length > 0) await call.checkDenial('code');

    call.progress({ progress: 1, total: 3, message: 'Replaying the test.' });
    const withPatch = await new Replay(context, plan, call, true).run();
    if (patches.length === 0) {
      const summary = `It ${withPatch.passed ? 'passes' : 'fails'} on the app as it is. There is no patch to take out, so whether it catches a bug is unknown.`;
      return { verified: false, summary, patches, withPatch };
    }

    call.progress({ progress: 2, total: 3, message: 'Replaying it without the patch.' });
    const withoutPatch = await new Replay(context, plan, call, false).run();
    const verified = withPatch.passed && !withoutPatch.passed;
    const summary = verified
      ? 'It passes with the patch and fails without it.'
      : withPatch.passed
        ? 'It passes without the patch too, so it does not catch the bug.'
        : 'It fails with the patch. It may lack steps that it needs, such as signing in.';
    return { verified, summary, patches, withPatch, withoutPatch };
  } finally {
    verifying.delete(call.agent);
  }
}
