import { openHome } from '../base/home.ts';
import type { Notice } from '../base/notice.ts';
import { printable } from '../base/text/text.ts';
import type { Flags } from '../core/settings/settings.ts';
import { startHost } from '../host/host.ts';
import { exposureOf } from '../host/transports/exposure.ts';
import { completeEnvironment } from './environment.ts';
import { askAtTerminal } from './terminal-approvals.ts';

export type ServeFlags = Flags & { host?: string; token?: string; allowedHosts?: string };

export async function serve(
  { host: address, token, allowedHosts, ...flags }: ServeFlags,
  notices?: Notice[],
): Promise<void> {
  const exposure = exposureOf(address, token, allowedHosts);
  await completeEnvironment(openHome());
  const host = await startHost({ flags, exposure, notices, onStopped: () => process.exit() });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, () => void host.close());
  // The process that started the host may have exited and closed these pipes.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
  process.on('unhandledRejection', (error) => host.log.error({ err: error }, 'Unhandled rejection'));

  const attended = process.stdin.isTTY && process.stdout.isTTY;
  console.log(`Sightline ${host.address.version} is ready.`);
  console.log(`  MCP     ${host.address.mcpUrl}`);
  console.log(`  Bridge  ${host.address.bridgeUrl}`);
  console.log(`  Home    ${host.home}`);
  for (const { problem, remedy } of host.notices) console.log(printable(`${problem} ${remedy}`));
  console.log(
    attended
      ? 'Calls that need approval will be shown here.'
      : 'There is no terminal to ask at, so calls that need approval are refused. See --allow.',
  );
  const { summary } = host.agents.pauseState;
  const remedy = attended
    ? 'Type resume to end that.'
    : 'The window or a terminal of "sightline serve" can end that.';
  if (summary) console.log(printable(`${summary}. ${remedy}`));
  if (attended) askAtTerminal(host);

  const reported = new Set<string>();
  host.bridge.origins.on('changed', () => {
    const refused = host.bridge.origins.refused().map(({ origin }) => origin);
    for (const origin of refused.filter((candidate) => !reported.has(candidate))) {
      console.log(
        printable(`Refused an app from ${origin}. To allow it, add it to "allowedOrigins" in config.json.`),
      );
    }
    reported.clear();
    for (const origin of refused) reported.add(origin);
  });
}
