// Between the host and the Vite plugin. Whoever can send these runs code in the developer's pages.
import { createHmac } from 'node:crypto';

export const PATCH_PATH = '/@sightline/patch';
export const SIGNATURE_HEADER = 'x-sightline-signature';

/** The plugin's answer to a request that is not signed by the host that it knows. */
export const UNKNOWN_HOST = 401;

export interface PatchRequest {
  /** The port that the request is for, so that one server cannot pass it on to another. */
  port: number;
  /** A module's URL from the server's root. Without one, the request only asks whether patching is on. */
  module?: string;
  /** Serves `text` for as long as the disk has `original`. The same text for both ends the patch. */
  write?: { original: string; text: string };
}

export interface PatchReply {
  path: string;
  original: string;
  /** What the server serves now. */
  text: string;
}

/** A page names the server that is asked, so the host proves that it has the token and never sends it. */
export function sign(body: string, token: string): string {
  return createHmac('sha256', token).update(`sightline patch\n${body}`).digest('hex');
}
