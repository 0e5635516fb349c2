// The messages between the host and the Vite plugin. They are signed, because whoever can send them
// can run code in the developer's pages.
import { createHmac } from 'node:crypto';

export const PATCH_PATH = '/@sightline/patch';
export const SIGNATURE_HEADER = 'x-sightline-signature';

/** The plugin's answer to a request that is not signed by the host that it knows. */
export const UNKNOWN_HOST = 401;

export interface PatchRequest {
  /** The port that the request is for, so that one server cannot pass it on to another. */
  port: number;
  /** The host and port of the page, which are a reverse proxy's if the app is behind one. */
  host?: string;
  /** A module's URL from the server's root. Without one, the request only asks whether patching is on. */
  module?: string;
  /**
   * Asks the server to serve `text` for as long as the file on disk holds `original`. If the two
   * are equal, the patch ends.
   */
  write?: { original: string; text: string };
}

export interface PatchReply {
  path: string;
  original: string;
  /** What the server serves now. */
  text: string;
  /** Whether the server has compiled that text. Another plugin can supply a file before Sightline's is asked. */
  isServed: boolean;
}

/**
 * Signs a request with the host's token. The token itself is never sent, because a page decides
 * which server the request goes to.
 */
export function sign(body: string, token: string): string {
  return createHmac('sha256', token).update(`sightline patch\n${body}`).digest('hex');
}
