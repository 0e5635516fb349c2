import { z } from 'zod';
import { ToolError } from '../../../base/tool-error.ts';
import type { Args } from '../../../core/catalog/operations.ts';
import { findTool, resolveToolSet } from '../../../core/catalog/tool-sets.ts';
import { validateArguments } from '../../../core/catalog/validation.ts';
import { checkArguments } from '../tools/argument-checks.ts';

type Given = Args<'browser', 'perform'>['steps'][number];

export interface Step {
  /** Counts from 1. */
  number: number;
  tool: Given['do'];
  args: Record<string, unknown>;
}

const MAX_PAUSE_MS = 10_000;
const pauseSchema = z.strictObject({ ms: z.coerce.number().min(1).max(MAX_PAUSE_MS) });

/** These arguments shape the reply, and `perform` has one reply for all its steps. */
const OF_THE_WHOLE = ['trace', 'probes'];

/** Validates each step as its own tool would, so that a mistake in a late step is found before the first runs. */
export function parseSteps(steps: Given[], pageId: string | undefined): Step[] {
  return steps.map(({ do: tool, ...given }, index) => {
    try {
      return { number: index + 1, tool, args: parseArguments(tool, given, pageId) };
    } catch (error) {
      if (!(error instanceof ToolError)) throw error;
      const problem = `No step was run, because step ${index + 1} (${tool}) is not valid. ${error.message}`;
      throw new ToolError(error.code, problem, error.hint);
    }
  });
}

function parseArguments(tool: Step['tool'], given: Step['args'], pageId: string | undefined): Step['args'] {
  if (tool === 'pause') {
    const pause = pauseSchema.safeParse(given).data;
    if (pause) return pause;
    const problem = `A pause takes only "ms", from 1 to ${MAX_PAUSE_MS}.`;
    throw new ToolError('INVALID_ARGUMENT', problem, 'To wait for something to appear, use wait_for.');
  }
  const misplaced = OF_THE_WHOLE.find((name) => name in given);
  if (misplaced) {
    throw new ToolError('INVALID_ARGUMENT', `A step takes no "${misplaced}".`, 'Give it to perform itself.');
  }
  const { args } = validateArguments(findTool(resolveToolSet('browser'), tool)[0], given);
  if (args.pageId !== undefined && args.pageId !== pageId) {
    const hint = 'Give the pageId to perform itself, and make one call for each page.';
    throw new ToolError('INVALID_ARGUMENT', 'All steps act on one page, and this one names another.', hint);
  }
  checkArguments(tool, args);
  return { ...args, pageId };
}
