/** A module's path and query, less the time stamp that Vite adds with each hot update. */
export function moduleKey(url: string): string {
  const { pathname, search } = new URL(url);
  const parameters = search.slice(1).split('&');
  const query = parameters.filter((parameter) => !/^(t=\d+)?$/.test(parameter)).join('&');
  return query ? `${pathname}?${query}` : pathname;
}
