import { ToolError } from '../../../../../base/tool-error.ts';

export function needsPlugin(cause: string): ToolError {
  return new ToolError(
    'UNSUPPORTED',
    `This patch needs Sightline's Vite plugin: ${cause}. The old code stays.`,
    'Edit the file and call check_app, or add sightline({ hotPatching: true }) to the Vite config.',
  );
}
