/** Values are percent-encoded, since a header holds only Latin-1. */
export const AGENT_HEADER = 'x-sightline-agent';
export const PROJECT_HEADER = 'x-sightline-project';

/** The `Upgrade` header that a shim sends to `/shim/SET` is this name, a slash and its protocol version. */
export const SHIM_UPGRADE = 'sightline-shim';

/** The notification that tells a shim to exit, where it would otherwise reconnect. */
export const SHIM_DISMISSED = 'sightline/dismissed';

/** Says that the project is only the sender's working folder, so the client's roots come before it. */
export const GUESSED_PROJECT_HEADER = 'x-sightline-project-guessed';

/** Marks a connection of `sightline doctor`, which lists the tools without becoming an agent. */
export const PROBE_HEADER = 'x-sightline-probe';
