#!/usr/bin/env node
// Each command loads only its own code, so that the shim starts at once.
import { Command, Option } from 'commander';
import { openHome } from '../base/home.ts';
import { VERSION } from '../base/package.ts';
import { ToolError } from '../base/tool-error.ts';
import type { Flags } from '../core/settings/settings.ts';
import type { ConnectOptions } from './connect/index.ts';
import { addHostFlags } from './host-flags.ts';
import type { ServeFlags } from './serve.ts';

const program = addHostFlags(new Command('sightline'))
  .description('A control center between AI agents and running web apps. With no command, opens the app.')
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('Run with --help for the commands and flags.')
  .action(async (flags: Flags) => (await import('./open-app.ts')).openApp(flags));

addHostFlags(program.command('serve'))
  .description('run the host with no window')
  .option('--host <address>', 'serve agents on this address, as in a container; the bridge stays on loopback')
  .addOption(new Option('--token <token>', 'the token that --host needs').env('SIGHTLINE_TOKEN'))
  .option('--allowed-hosts <names>', 'names by which --host is reached, with commas')
  .action(async (flags: ServeFlags, command: Command) => {
    const isGiven = (flag: string): boolean => command.getOptionValueSource(flag) === 'cli';
    if (flags.host === undefined && ['token', 'allowedHosts'].some(isGiven))
      command.error(
        'error: --token and --allowed-hosts need --host. For this machine alone, add --host 127.0.0.1.',
      );
    await (await import('./serve.ts')).serve({ ...program.opts(), ...flags });
  });

program
  .command('mcp')
  .description('serve MCP on stdio, starting a host if none runs')
  .argument('[set]', 'a server, a profile, or several with commas', 'autonomous')
  .option('--agent <name>', 'the name that this agent has in Sightline')
  .option('--project <dir>', "the agent's project (default: the folder that the client has open)")
  .action(async (set: string, { agent, project }: { agent?: string; project?: string }) => {
    const { Shim } = await import('../remote/shim/shim.ts');
    const { senderOf } = await import('../remote/shim/sender.ts');
    new Shim({ home: openHome(), set, ...senderOf(agent, project) }).run();
  });

program
  .command('call')
  .description('make one call, and print its whole result as JSON')
  .argument('<tool>', 'its name, or SERVER/TOOL')
  .argument('[json]', 'its arguments; - reads them from standard input', '{}')
  .option('--agent <name>', 'the name to call under', 'cli')
  .action(async (tool: string, json: string, { agent }: { agent: string }) =>
    (await import('./remote-commands.ts')).call(tool, json, agent),
  );

const CLIENT_HELP = 'claude-code, claude-desktop, cursor, vscode, gemini or codex';
type ClientFlags = Omit<ConnectOptions, 'client'>;

function clientCommand(name: string, argumentHelp: string): Command {
  return program
    .command(name)
    .argument('<client>', argumentHelp)
    .addOption(new Option('--scope <scope>', 'whose file it is').choices(['user', 'project']).default('user'))
    .option('--project <dir>', "the agent's project (default in project scope: this folder)");
}

/** Defines a command with the options that describe a client's entry. */
function entryCommand(name: string, argumentHelp: string): Command {
  return clientCommand(name, argumentHelp)
    .addOption(
      new Option('--transport <kind>', 'how the client connects').choices(['stdio', 'http']).default('stdio'),
    )
    .option('--set <set>', 'the tools that it gets: a server, a profile, or several with commas')
    .option('--agent <name>', "its name in Sightline (default: the client's)");
}

entryCommand('install', CLIENT_HELP)
  .description("add Sightline to a client's configuration")
  .action(async (client: string, flags: ClientFlags) =>
    (await import('./connect-commands.ts')).install({ ...flags, client }),
  );

clientCommand('uninstall', CLIENT_HELP)
  .description("take Sightline out of a client's configuration")
  .action(async (client: string, flags: ClientFlags) =>
    (await import('./connect-commands.ts')).uninstall({ ...flags, client }),
  );

entryCommand('config', `${CLIENT_HELP}; or manifest, for the definition of each server`)
  .description('print what install would write')
  .action(async (client: string, flags: ClientFlags) =>
    (await import('./connect-commands.ts')).config({ ...flags, client }),
  );

program
  .command('demo')
  .description('serve the demo app, a React shop with a bug to fix')
  .action(async () => {
    const { url, folder } = await (await import('./demo/demo.ts')).startDemo(openHome());
    console.log(`The demo is at ${url}, served from ${folder}. Ctrl+C stops it.`);
  });

program
  .command('doctor')
  .description('check each hop with a real round trip, and say how to mend what fails')
  .argument('[url]', "an app's address, to open it as an agent would")
  .action(async (url?: string) => (await import('./doctor/doctor.ts')).doctor(url));

program
  .command('status')
  .description('say whether a host runs, and what is connected to it')
  .option('--json', 'print JSON')
  .action(async (options: { json?: boolean }) => (await import('./remote-commands.ts')).status(options));

program
  .command('stop')
  .description('stop the running host')
  .action(async () => (await import('./remote-commands.ts')).stop());

program.parseAsync(process.argv, { from: 'node' }).catch((error: unknown) => {
  console.error(error instanceof ToolError ? `${error.message}\n${error.hint}` : error);
  process.exitCode = 1;
});
