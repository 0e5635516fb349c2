/** Takes a URL's `hostname`, in which the parser has already normalised every spelling of an address. */
export function isLoopbackHost(hostname: string): boolean {
  return /^(localhost|.+\.localhost|127(\.\d{1,3}){3}|\[::1\])$/.test(hostname);
}

export function isLoopbackOrigin(origin: string): boolean {
  return URL.canParse(origin) && isLoopbackHost(new URL(origin).hostname);
}

/**
 * Whether a name such as `localhost:5173` stands for the server at a host and port. A server on loopback
 * answers to every name of this machine, though a proxy may keep `a.localhost` and `b.localhost` apart.
 */
export function namesServer(name: string | undefined, host: string | undefined): boolean {
  if (name === host) return true;
  const [named, reached] = [name, host].map((text) => URL.parse(`http://${text ?? ''}`));
  if (!named || !reached || named.hostname.endsWith('.localhost')) return false;
  return named.port === reached.port && isLoopbackHost(named.hostname) && isLoopbackHost(reached.hostname);
}
