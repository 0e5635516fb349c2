/** The page's path, query and hash. */
export const currentRoute = (): string => location.pathname + location.search + location.hash;
