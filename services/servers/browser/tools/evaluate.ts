import { Script } from 'node:vm';
import type { Protocol } from 'devtools-protocol';
import type { Evaluated } from '../../../../client/page/types.ts';
import { inSlices } from '../../../base/async/slices.ts';
import { parseJson } from '../../../base/json/json-parser.ts';
import { isTooDeep, MAX_JSON_DEPTH, MAX_MESSAGE_BYTES } from '../../../base/json/json.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { Handlers } from '../../../core/pipeline/call.ts';
import { actingOn } from '../effects.ts';
import { DocumentGone } from '../page/frames.ts';
import { DialogOpen } from '../page/health.ts';
import type { Page } from '../page/page.ts';
import type { Pages } from '../pages.ts';
import { settle } from '../settle.ts';
import { visit } from './visit.ts';

const MAX_RESULT_LENGTH = MAX_MESSAGE_BYTES / 4;

const FUNCTION_START = /^\s*(async\s*)?(function\s*\(|(\([^()]*\)|\w+)\s*=>)/;

export function evaluateTool(pages: Pages): Handlers<'browser'>['evaluate'] {
  return {
    preview: ({ expression, pageId }, { agent, place }) => ({
      kind: 'code',
      subject: `Run in ${pages.peek(agent, place?.pageId ?? pageId)?.url ?? 'the page'}`,
      language: 'javascript',
      before: '',
      after: expression,
      editableArgument: 'expression',
    }),
    async run(args, call) {
      const { page } = await visit(pages, args, call);
      return actingOn(page, call, async (recorder) => {
        try {
          const result = await evaluate(page, args.expression);
          if (page.loading.phase === 'leaving' || recorder.announcedPopups > 0) await settle(page, recorder);
          return result === undefined ? { result: null, note: 'The value is undefined.' } : { result };
        } catch (error) {
          if (error instanceof DocumentGone)
            return { result: null, note: 'The page navigated before there was a value.' };
          if (!(error instanceof DialogOpen)) throw error;
          return {
            result: null,
            dialog: page.health.dialog,
            note: 'The script waits at this dialog: call handle_dialog.',
          };
        }
      });
    },
  };
}

async function evaluate(page: Page, source: string): Promise<unknown> {
  const frame = page.frames.requireMain();
  const { callTimeoutMs } = page.context.settings.current;
  const resultOf = (value: string): string =>
    `__sightlineDriver.resultOf(${value}, ${callTimeoutMs}, ${MAX_RESULT_LENGTH})`;
  const options = { awaitPromise: true, returnByValue: true, userGesture: true };
  let finishing: Promise<Protocol.Runtime.EvaluateResponse>;
  if (isFunction(source)) {
    const expression = resultOf(`(${source}\n)`);
    finishing = frame.cdp.send('Runtime.evaluate', { ...options, expression, contextId: frame.contextId });
  } else {
    const { objectId, unserializableValue, description, ...answer } = await runAsInConsole(page, source);
    if (objectId === undefined)
      return unserializableValue === undefined ? (answer.value as unknown) : description;
    finishing = frame.cdp.send('Runtime.callFunctionOn', {
      ...options,
      functionDeclaration: `(value) => ${resultOf('value')}`,
      executionContextId: frame.contextId,
      arguments: [{ objectId }],
    });
    frame.cdp.post('Runtime.releaseObject', { objectId });
  }
  return valueOf((await frame.unwrap(finishing, callTimeoutMs)).value as Evaluated, callTimeoutMs);
}

/**
 * Whether the source is a function expression, which can be evaluated and called in one round trip.
 */
function isFunction(source: string): boolean {
  if (!FUNCTION_START.test(source)) return false;
  try {
    new Script(`(${source}\n)`);
    return true;
  } catch {
    return false;
  }
}

/**
 * Evaluates as the DevTools console does: top-level `await` works, a name can be redeclared, and
 * `{a: 1}` is an object.
 */
function runAsInConsole(page: Page, source: string): Promise<Protocol.Runtime.RemoteObject> {
  const frame = page.frames.requireMain();
  const { callTimeoutMs, browser } = page.context.settings.current;
  const run = (expression: string): Promise<Protocol.Runtime.RemoteObject> =>
    frame.evaluate(
      {
        expression,
        replMode: true,
        awaitPromise: true,
        userGesture: true,
        allowUnsafeEvalBlockedByCSP: true,
      },
      /\bawait\b/.test(source) ? Math.max(0, callTimeoutMs - browser.responseTimeoutMs) : 0,
    );
  const isLiteral = /^\s*(\{[^;]*\}|(async\s+)?function\s*\([^]*\})\s*$/.test(source);
  return run(isLiteral ? `(${source})` : source).catch((error: unknown) => {
    if (!(error instanceof ToolError && error.message.startsWith('SyntaxError: Illegal return'))) throw error;
    return run(`async () => {${source}\n}`);
  });
}

async function valueOf({ json, length, isLate }: Evaluated, timeoutMs: number): Promise<unknown> {
  if (isLate) {
    const problem = `The promise did not settle within ${timeoutMs} ms.`;
    throw new ToolError('TIMEOUT', problem, 'What it started may still run.');
  }
  const result = json === undefined ? undefined : await inSlices(parseJson(json));
  if (length === undefined && !isTooDeep(result)) return result;
  const problem = length
    ? `The value is ${length} characters of JSON, and the limit is ${MAX_RESULT_LENGTH}.`
    : `The value nests deeper than ${MAX_JSON_DEPTH} levels.`;
  throw new ToolError('TOO_LARGE', problem, 'Return a smaller part.');
}
