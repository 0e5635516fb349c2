import { SERVERS } from '../../core/catalog/tool-sets.ts';
import { type ShimCommand, shimCommand } from './shim-command.ts';

interface ServerDefinition extends ShimCommand {
  name: string;
  description: string;
  type: 'stdio';
  instructions: string;
  capabilities: string[];
  tags: string[];
}

/** How any launcher can start each server. */
export function manifest(home: string): ServerDefinition[] {
  return SERVERS.filter(({ name }) => name !== 'host').map(({ name, description, instructions, tags }) => ({
    name,
    description,
    ...shimCommand(home, [name]),
    type: 'stdio',
    instructions: `${instructions} If it does not start, run "sightline doctor".`.trim(),
    capabilities: ['tools'],
    tags,
  }));
}
