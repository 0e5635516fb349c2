#!/usr/bin/env node
// Each command loads only its own code, so that the shim starts at once.
import { Command } from 'commander';
import { openHome } from '../host/home.ts';
import { VERSION } from '../host/package.ts';
import type { Flags } from '../host/settings.ts';
import { ToolError } from '../pipeline/tool-error.ts';
import { addHostFlags } from './host-flags.ts';

const program = addHostFlags(new Command('sightline'))
  .description('A control center between AI agents and running web apps. With no command, opens the app.')
  .version(VERSION)
  .enablePositionalOptions()
  .showHelpAfterError('Run with --help for the commands and flags.')
  .action(async (flags: Flags) => (await import('./open-app.ts')).openApp(flags));

addHostFlags(program.command('serve'))
  .description('run the host with no window')
  .action(async (flags: Flags) => (await import('./serve.ts')).serve({ ...program.opts(), ...flags }));

program
  .command('mcp')
  .description('serve MCP on stdio, starting a host if none runs')
  .argument('[set]', 'a server, a profile, or several with commas', 'autonomous')
  .option('--agent <name>', 'the name that this agent has in Sightline')
  .action(async (set: string, { agent }: { agent?: string }) => {
    const { Shim } = await import('../shim/shim.ts');
    new Shim({ home: openHome(), set, agent, project: process.cwd() }).run();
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
