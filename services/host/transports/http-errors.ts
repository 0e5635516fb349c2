import type { ErrorCode, ToolError } from '../../base/tool-error.ts';

const STATUS: Record<ErrorCode, number> = {
  INVALID_ARGUMENT: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  DENIED: 403,
  APPROVAL_REQUIRED: 403,
  UNKNOWN_TOOL: 404,
  NOT_FOUND: 404,
  NO_SESSION: 404,
  AMBIGUOUS: 409,
  CONFLICT: 409,
  CANCELLED: 409,
  LAPSED: 410,
  TOO_LARGE: 413,
  UNSUPPORTED: 422,
  SCRIPT_ERROR: 422,
  PAUSED: 423,
  INTERNAL: 500,
  APP_ERROR: 502,
  APP_GONE: 502,
  UNAVAILABLE: 503,
  TIMEOUT: 504,
};

export function statusOf({ code }: ToolError): number {
  return STATUS[code];
}

export function failureResponse(error: ToolError): Response {
  const headers = error.code === 'UNAUTHORIZED' ? { 'WWW-Authenticate': 'Bearer' } : undefined;
  return Response.json(error, { status: statusOf(error), headers });
}
