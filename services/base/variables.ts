/** The variables without which the window cannot open on Linux. */
export const DISPLAY_VARIABLES = [
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'XAUTHORITY',
  'XDG_RUNTIME_DIR',
  'XDG_SESSION_TYPE',
  'DBUS_SESSION_BUS_ADDRESS',
];

/** The variables that say how the host reaches GitHub, models and the network. */
export const ACCESS_VARIABLES = [
  'GITHUB_TOKEN',
  'GH_TOKEN',
  'GITHUB_API_URL',
  'HF_ENDPOINT',
  'HTTPS_PROXY',
  'HTTP_PROXY',
  'NO_PROXY',
  'https_proxy',
  'http_proxy',
  'no_proxy',
  'NODE_EXTRA_CA_CERTS',
  'SSL_CERT_FILE',
];

/** Set for a host that a shim or a script starts, whose environment may have been stripped. */
export const LAUNCHED_VARIABLE = 'SIGHTLINE_LAUNCHED';
/** An editor sets this to its open folder, where it has a placeholder for that. */
export const WORKSPACE_VARIABLE = 'SIGHTLINE_WORKSPACE';
/** Set for a shim that `sightline doctor` starts. */
export const PROBE_VARIABLE = 'SIGHTLINE_PROBE';
