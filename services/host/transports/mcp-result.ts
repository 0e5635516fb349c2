import type { CallToolResult } from '@modelcontextprotocol/server';
import { inSlices } from '../../base/async/slices.ts';
import { boundedTextInSteps } from '../../base/text/bounded-text.ts';
import { shrink } from '../../base/text/shrink.ts';
import { clip } from '../../base/text/text.ts';
import type { ToolError } from '../../base/tool-error.ts';
import type { Reply } from '../../core/pipeline/pipeline.ts';
import { isImage } from '../../core/pipeline/replies.ts';

const MAX_ERROR_LENGTH = 3000;
const MAX_PARTIAL_RESULT_LENGTH = 6000;

export async function mcpResult({ value, callId, maxTokens, repeatable }: Reply): Promise<CallToolResult> {
  if (isImage(value)) {
    const { mimeType, data, ...details } = value;
    return {
      content: [
        { type: 'image', mimeType, data },
        { type: 'text', text: JSON.stringify(details) },
      ],
    };
  }
  const remedy = (needed: number): string =>
    repeatable
      ? `Ask for less, or call again with maxTokens: ${needed}.`
      : `The call ran, so do not repeat it: get_activity({callId: "${callId}", maxTokens: ${needed * 2}}) has more.`;
  return { content: [{ type: 'text', text: await inSlices(boundedTextInSteps(value, maxTokens, remedy)) }] };
}

export function mcpFailure({
  message,
  code,
  hint,
  editedByPerson,
  partialResult,
}: ToolError): CallToolResult {
  const failure = {
    error: clip(message, MAX_ERROR_LENGTH),
    code,
    hint: clip(hint, MAX_ERROR_LENGTH),
    editedByPerson: shrink(editedByPerson, MAX_ERROR_LENGTH),
    partialResult: shrink(partialResult, MAX_PARTIAL_RESULT_LENGTH),
  };
  return { isError: true, content: [{ type: 'text', text: JSON.stringify(failure) }] };
}
