import { messageOf } from './errors.ts';

export type ErrorCode =
  | 'INVALID_ARGUMENT'
  | 'UNKNOWN_TOOL'
  | 'NOT_FOUND'
  | 'AMBIGUOUS'
  | 'UNSUPPORTED'
  | 'CONFLICT'
  | 'TOO_LARGE'
  | 'UNAUTHORIZED'
  | 'FORBIDDEN'
  | 'DENIED'
  | 'APPROVAL_REQUIRED'
  | 'LAPSED'
  | 'PAUSED'
  | 'CANCELLED'
  | 'TIMEOUT'
  | 'NO_SESSION'
  | 'APP_GONE'
  | 'APP_ERROR'
  | 'SCRIPT_ERROR'
  | 'UNAVAILABLE'
  | 'INTERNAL';

export interface Failure {
  error: string;
  code: ErrorCode;
  hint: string;
  /** What the person put in the place of the caller's own text, if they edited the call. */
  editedByPerson?: Record<string, unknown>;
  /** The result of the part of the call that was carried out before it failed. */
  partialResult?: unknown;
}

/** A failure that a caller can act on: the message names the cause, and the hint the next step. */
export class ToolError extends Error {
  override readonly name = 'ToolError';
  readonly code: ErrorCode;
  readonly hint: string;
  declare editedByPerson?: Failure['editedByPerson'];
  declare partialResult?: unknown;

  constructor(code: ErrorCode, message: string, hint: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
    this.hint = hint;
  }

  static from(error: unknown): ToolError {
    if (error instanceof ToolError) return error;
    return new ToolError('INTERNAL', messageOf(error), "Sightline's log has the stack trace.", {
      cause: error,
    });
  }

  static fromJSON({ code, error, hint, ...details }: Failure): ToolError {
    return Object.assign(new ToolError(code, error, hint), detailsOf(details));
  }

  toJSON(): Failure {
    const { message: error, code, hint } = this;
    return { error, code, hint, ...detailsOf(this) };
  }
}

type Details = Pick<Failure, 'editedByPerson' | 'partialResult'>;

function detailsOf({ editedByPerson, partialResult }: Details): Details {
  return { ...(editedByPerson && { editedByPerson }), ...(partialResult !== undefined && { partialResult }) };
}
