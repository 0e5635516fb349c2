async function request(method, path, { body, query, signal } = {}) {
  const filled = Object.entries(query ?? {}).filter(([, value]) => value != null && value !== '');
  const search = filled.length > 0 ? `?${new URLSearchParams(filled)}` : '';
  const response = await fetch(`/api${path}${search}`, {
    method,
    signal,
    headers: body ? { 'Content-Type': 'application/json' } : undefined,
    body: body ? JSON.stringify(body) : undefined,
  });
  const result = await response.json();
  if (!response.ok) throw new Error(result.message);
  return result;
}

export const api = {
  get: (path, options) => request('GET', path, options),
  post: (path, body) => request('POST', path, { body }),
  patch: (path, body) => request('PATCH', path, { body }),
  delete: (path) => request('DELETE', path),
};
