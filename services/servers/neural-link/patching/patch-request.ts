import type { CodeQuery } from '../../../apps/sources/find-code.ts';
import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs } from '../driver.ts';

const MAX_TEXT_LENGTH = 1_000_000;
const FORMS = 'Pass either file, oldText and newText, or className and source.';

/** One of the two forms of `patch_code`. `source` is the new code in both. */
export type PatchRequest = { source: string } & ({ names: CodeQuery } | { file: string; oldText: string });

export function readRequest(args: AppArgs<'patch_code'>): PatchRequest {
  const { file, oldText, newText, className, methodName, source } = args;
  const isText = (file ?? oldText ?? newText) !== undefined;
  if (isText && (className ?? methodName ?? source) !== undefined)
    throw new ToolError('INVALID_ARGUMENT', 'The call mixes the two forms of patch_code.', FORMS);

  const required = (name: 'file' | 'oldText' | 'newText' | 'className' | 'source'): string => {
    const value = args[name];
    if (value === undefined)
      throw new ToolError('INVALID_ARGUMENT', `"${name}" is missing: expected string.`, FORMS);
    if (value.length <= MAX_TEXT_LENGTH) return value;
    throw new ToolError(
      'TOO_LARGE',
      `${name} has over ${MAX_TEXT_LENGTH} characters.`,
      'Patch a smaller part.',
    );
  };
  if (!isText) return { names: { className: required('className'), methodName }, source: required('source') };
  if (oldText === '') {
    const hint =
      'To add code, pass the line before it as oldText, and that line with the new code as newText.';
    throw new ToolError('INVALID_ARGUMENT', 'oldText is empty.', hint);
  }
  return { file: required('file'), oldText: required('oldText'), source: required('newText') };
}
