import type { Cdp } from '../cdp.ts';

/** The presets of Chrome's DevTools, in milliseconds and bytes a second. */
const NETWORKS = {
  online: { offline: false, latency: 0, downloadThroughput: -1, uploadThroughput: -1 },
  offline: { offline: true, latency: 0, downloadThroughput: -1, uploadThroughput: -1 },
  'slow-3g': { offline: false, latency: 2000, downloadThroughput: 50_000, uploadThroughput: 50_000 },
  'slow-4g': { offline: false, latency: 562.5, downloadThroughput: 180_000, uploadThroughput: 84_375 },
};

/** Slows or cuts off a session's requests, and has `navigator` say so. */
export async function emulateNetwork(cdp: Cdp, network: keyof typeof NETWORKS): Promise<void> {
  const conditions = NETWORKS[network];
  const { offline } = conditions;
  try {
    await Promise.all([
      // Some versions of Chromium read `offline` from the rule, and others from beside it.
      cdp.send('Network.emulateNetworkConditionsByRule', {
        // eslint-disable-next-line @typescript-eslint/no-deprecated -- older versions require it
        offline,
        emulateOfflineServiceWorker: offline,
        matchedNetworkConditions: network === 'online' ? [] : [{ urlPattern: '', ...conditions }],
      }),
      cdp.send('Network.overrideNetworkState', conditions),
    ]);
  } catch {
    // An older Chromium has only the command that these two replace.
    await cdp.send('Network.emulateNetworkConditions', conditions);
  }
}
