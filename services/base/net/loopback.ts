/** Takes a URL's `hostname`, in which the parser has already normalised every spelling of an address. */
export function isLoopbackHost(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d{1,3}){3}|\[::1\])$/.test(hostname);
}

export function isLoopbackOrigin(origin: string): boolean {
  return URL.canParse(origin) && isLoopbackHost(new URL(origin).hostname);
}

/**
 * Whether `name`, such as `localhost:5173`, refers to the same server as `host`. A server on
 * loopback answers to every loopback name with its port. Names such as `a.localhost` must match
 * exactly, because a proxy may route them apart.
 */
export function namesServer(name: string | undefined, host: string | undefined): boolean {
  if (name === host) return true;
  const [named, reached] = [name, host].map((text) => URL.parse(`http://${text ?? ''}`));
  if (!named || !reached || named.hostname.endsWith('.localhost')) return false;
  return named.port === reached.port && isLoopbackHost(named.hostname) && isLoopbackHost(reached.hostname);
}
