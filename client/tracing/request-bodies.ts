import type { RequestEffect } from '../page/types.ts';
import { fit } from '../values/fit.ts';
import type { Change } from './types.ts';

const MAX_TOKENS = 100;
const MAX_BODY_LENGTH = 1_000_000;

/** What a request sends to the server. Only a body with named fields is shown, since secrets are masked by name. */
export function requestChange({ method, url }: RequestEffect, body: unknown): Change | undefined {
  const fields = fieldsOf(body);
  if (fields === undefined) return undefined;
  const address = url.startsWith(`${location.origin}/`) ? url.slice(location.origin.length) : url;
  const after = fit(MAX_TOKENS, (serializer) => serializer.show(fields));
  return { in: 'request', action: `${method} ${address}`, after };
}

function fieldsOf(body: unknown): unknown {
  if (body instanceof URLSearchParams || body instanceof FormData) return Object.fromEntries(body);
  const isJson = typeof body === 'string' && body.length <= MAX_BODY_LENGTH && /^[[{]/.test(body);
  return isJson ? JSON.parse(body) : undefined;
}
