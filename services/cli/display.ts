export function hasDisplay(platform = process.platform, env = process.env): boolean {
  return platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}

/**
 * Wayland lets no window choose its place or open without the focus, and the tabs that are not shown need both. So
 * the app runs on XWayland where there is one. Chromium reads this flag before any of the app's code runs.
 */
export function displayFlags(platform = process.platform, env = process.env): string[] {
  if (platform !== 'linux' || !(env.WAYLAND_DISPLAY || env.XDG_SESSION_TYPE === 'wayland')) return [];
  return [`--ozone-platform=${env.DISPLAY ? 'x11' : 'wayland'}`];
}
