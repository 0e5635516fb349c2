import { clip } from '../../../base/text/text.ts';
import { ToolError } from '../../../base/tool-error.ts';

const MAX_URL_LENGTH = 32_000;

/** Parses an address as people type it, so that `localhost:3000` means http. */
export function webAddress(text: string, base?: string): URL {
  const typed = text.trim();
  const isPath = /^[/?#]/.test(typed) && base?.startsWith('http');
  const hasScheme = /^[a-z][a-z\d+.-]*:(?!\d{2,5}([/?#]|$))/i.test(typed) || typed.startsWith('/');
  const full = isPath || hasScheme ? typed : `http://${typed}`;
  const url =
    typed.length <= MAX_URL_LENGTH &&
    URL.canParse(full, isPath ? base : undefined) &&
    new URL(full, isPath ? base : undefined);
  if (url && /^https?:$/.test(url.protocol)) return url;
  const problem = url
    ? `Only http and https addresses open, not ${url.protocol}`
    : `${JSON.stringify(clip(text, 200))} is not an address.`;
  throw new ToolError(
    'INVALID_ARGUMENT',
    problem,
    'Give one such as http://localhost:5173/. Serve a local file over http.',
  );
}

/** Returns the name that rules and grants use for the app at an address: its host and port. */
export function appAt(address: string): string {
  return URL.parse(address)?.host || address;
}
