export interface ProxySettings {
  httpProxy: string;
  httpsProxy: string;
  noProxy: string;
}

const LOOPBACK = 'localhost,.localhost,127.0.0.1,[::1]';

/** Reads the variables as curl does, with lower case first. Loopback never goes through a proxy. */
export function proxySettings(env = process.env): ProxySettings {
  const read = (name: string): string => (env[name] || env[name.toUpperCase()] || '').trim();
  const withScheme = (proxy: string): string => (proxy && !proxy.includes('://') ? `http://${proxy}` : proxy);
  const exceptions = read('no_proxy');
  return {
    httpProxy: withScheme(read('http_proxy')),
    httpsProxy: withScheme(read('https_proxy') || read('http_proxy')),
    noProxy: exceptions === '*' ? exceptions : [exceptions, LOOPBACK].filter(Boolean).join(','),
  };
}
