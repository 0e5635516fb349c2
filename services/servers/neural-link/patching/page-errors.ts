import type { PageFailure } from '../../../../client/patching/protocol.ts';

/** Whether nothing caught an error, or only an error boundary did. An error that the app chose to log is not. */
export function isUncaught({ message }: PageFailure): boolean {
  return /^Uncaught |error occurred in /.test(message);
}
