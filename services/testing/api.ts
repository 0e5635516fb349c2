import type { HostFile } from '../base/host-file.ts';

/** A request to `/api/PATH`. A string is sent as it is. */
export async function postApi(
  { address }: { address: HostFile },
  path: string,
  body: unknown = {},
  init: RequestInit = {},
) {
  const response = await fetch(new URL(`/api/${path}`, address.mcpUrl), {
    method: 'POST',
    body: typeof body === 'string' ? body : JSON.stringify(body),
    ...init,
    headers: { authorization: `Bearer ${address.token}`, ...init.headers },
  });
  return { status: response.status, body: (await response.json()) as any };
}
