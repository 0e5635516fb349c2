import { RequestError } from '@octokit/request-error';
import { isRecord } from '../../base/json/json.ts';
import { clip } from '../../base/text/text.ts';
import { ToolError } from '../../base/tool-error.ts';
import { EndOfPages } from './paging.ts';

interface Subject {
  repository: string;
  tokenSource: string;
}

const ACCESS_HINT =
  'Give the token access to that: Issues, Pull requests or Discussions, to read or to write.';

/** Converts an Octokit error to a ToolError, leaving out the request and its headers. */
export function explainFailure(error: unknown, { repository, tokenSource }: Subject): ToolError {
  if (!(error instanceof RequestError)) return ToolError.from(error);
  if (!error.response) return ToolError.from(error.cause ?? new Error(error.message));

  const said = clip(error.message.replace(/ - https?:\S+$/, ''), 500);
  const { pathname, searchParams } = new URL(error.request.url);
  // GitHub ends some lists early. Their next page is refused, although the page before it links there.
  if (error.status === 422 && Number(searchParams.get('page')) > 1) return new EndOfPages(said);
  switch (error.status) {
    case 401:
      return new ToolError(
        'UNAUTHORIZED',
        `GitHub rejected the token from ${tokenSource} (401): it is wrong, expired or revoked.`,
        'Replace the token.',
      );
    case 403:
      return new ToolError(
        'FORBIDDEN',
        `GitHub forbids this token to do that in ${repository} (403): ${said}`,
        ACCESS_HINT,
      );
    case 404:
    case 410:
      return new ToolError(
        'NOT_FOUND',
        `GitHub has not found ${pathname} (${error.status}).`,
        `Check the number, and that the repository is ${repository}. A private one looks absent to a token without access.`,
      );
    case 406:
      return new ToolError(
        'TOO_LARGE',
        `GitHub will not send that (406): ${said}`,
        'Check the pull request out, and use git.',
      );
    default:
      return new ToolError(
        'INVALID_ARGUMENT',
        `GitHub refused the request (${error.status}): ${said}`,
        'Correct the arguments.',
      );
  }
}

/** GraphQL fails with HTTP 200 and a list of errors. */
export function explainGraphqlFailure(error: unknown): ToolError {
  const errors =
    isRecord(error) && Array.isArray(error.errors)
      ? (error.errors as { type?: string; message: string }[])
      : [];
  const [first] = errors;
  if (!first) return ToolError.from(error);
  const said = `GitHub says: ${clip(errors.map(({ message }) => message).join(' '), 500)}`;
  switch (first.type) {
    case 'NOT_FOUND':
      return new ToolError('NOT_FOUND', said, 'Check the number or id.');
    case 'FORBIDDEN':
    case 'INSUFFICIENT_SCOPES':
      return new ToolError('FORBIDDEN', said, ACCESS_HINT);
    case 'RATE_LIMIT':
    case 'RATE_LIMITED':
      return new ToolError('UNAVAILABLE', said, 'Try again once the rate limit has reset.');
    default:
      return new ToolError('INVALID_ARGUMENT', said, 'Correct the arguments.');
  }
}
