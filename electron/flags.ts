import { Command } from 'commander';
import { messageOf } from '../services/base/errors.ts';
import { ToolError } from '../services/base/tool-error.ts';
import { addHostFlags } from '../services/cli/host-flags.ts';
import type { Flags } from '../services/core/settings/settings.ts';

/**
 * Parses the host's flags, and ignores the app's path and the switches of Chromium and test tools.
 */
export function parseFlags(argv: string[]): Flags {
  const command = addHostFlags(new Command('sightline'))
    .helpOption(false)
    .allowUnknownOption()
    .allowExcessArguments()
    .configureOutput({ writeErr: () => undefined })
    .exitOverride();
  try {
    return command.parse(argv.slice(1), { from: 'user' }).opts();
  } catch (error) {
    const problem = messageOf(error).replace(/^error: option/, 'The option');
    throw new ToolError('INVALID_ARGUMENT', problem, '"sightline --help" lists the flags.');
  }
}
