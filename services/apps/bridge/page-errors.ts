import type { PageErrorCode, Response } from '../../../client/protocol.ts';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';

/** The codes that a page may give its own errors. All other codes speak for the host or the person. */
const PAGE_CODES = Object.values({
  INVALID_ARGUMENT: 'INVALID_ARGUMENT',
  NOT_FOUND: 'NOT_FOUND',
  AMBIGUOUS: 'AMBIGUOUS',
  UNSUPPORTED: 'UNSUPPORTED',
  CONFLICT: 'CONFLICT',
  TOO_LARGE: 'TOO_LARGE',
  APP_ERROR: 'APP_ERROR',
} satisfies { [Code in PageErrorCode]: Code });

/** The code to report for an error that a page has sent with the code `claimed`. */
export function pageErrorCode(claimed: unknown): PageErrorCode {
  return PAGE_CODES.find((code) => code === claimed) ?? 'APP_ERROR';
}

/** Turns the `error` member of an app's response into a ToolError. */
export function responseError(error: unknown): ToolError {
  const { message, data } = error as Partial<NonNullable<Response['error']>>;
  return new ToolError(
    pageErrorCode(data?.code),
    typeof message === 'string' ? clip(message, 4000) : 'The app failed without a message.',
    typeof data?.hint === 'string' ? clip(data.hint, 2000) : 'get_console_logs may say more.',
  );
}
