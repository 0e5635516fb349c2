import { type Command, InvalidArgumentError } from 'commander';
import { type Effect, EFFECTS } from '../core/catalog/spec.ts';

/** The flags that the app and `serve` share. Each option's name is its key in `config.json`. */
export function addHostFlags(command: Command): Command {
  return command
    .option('--port <port>', 'port for MCP and /api; 0 picks a free one (default: 8082)', parsePort)
    .option(
      '--bridge-port <port>',
      'port that apps connect to; 0 picks a free one (default: 8081)',
      parsePort,
    )
    .option('--project <dir>', 'project of agents that name none (default: this folder)')
    .option('--allow <effects>', `effects that need no approval: ${EFFECTS.join(', ')}`, parseEffects)
    .option('--deny <effects>', 'effects that are always refused', parseEffects)
    .option('--allow-hot-patching', "let patch_code work on pages that Sightline's browser opens");
}

function parsePort(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Expected a number from 0 to 65535.');
}

function parseEffects(text: string, earlier: Effect[] = []): Effect[] {
  const effects = text.split(',').map((name) => {
    const effect = EFFECTS.find((known) => known === name.trim());
    if (!effect) throw new InvalidArgumentError(`Expected some of ${EFFECTS.join(', ')}, with commas.`);
    return effect;
  });
  return [...earlier, ...effects];
}
