import { ToolError } from '../../../base/tool-error.ts';
import type { AppArgs } from '../driver.ts';
import type { NeoApp } from './app.ts';

// Approval for one tool must not open another, so the client's own machinery is out of reach.
const MACHINERY = /^Neo\.(ai|worker)\./;
const GATED_METHOD =
  /^(patchCode|patch_code|(onS|s)etNeoConfig|set_neo_config|setGlobalConfig|handleRequest|onSocketMessage|loadModule)$/;
const REFLECTION = /^(constructor|prototype|__\w+__)$/;

export function refuseMachinery(className: unknown, what: string): void {
  if (typeof className === 'string' && MACHINERY.test(className))
    throw forbidden(`${what} is part of ${className}`);
}

export function refuseReflection(path: string): void {
  if (path.split('.').some((step) => REFLECTION.test(step))) throw forbidden(`${path} reaches into a class`);
}

export async function checkMethodCall(
  app: NeoApp,
  { id, method, args }: AppArgs<'call_method'>,
): Promise<void> {
  refuseReflection(method);
  const steps = method.split('.');
  const gated = [...steps, ...textsIn(args)].find((name) => GATED_METHOD.test(name));
  if (gated) throw forbidden(`${gated} changes the app's code or config`);

  const owners = steps.map((_, index) => [...steps.slice(0, index), 'className'].join('.'));
  for (const className of Object.values(await app.read(id, owners)))
    refuseMachinery(className, `${id}.${method}`);
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return typeof value === 'object' && value !== null ? Object.values(value).flatMap(textsIn) : [];
}

function forbidden(cause: string): ToolError {
  return new ToolError(
    'FORBIDDEN',
    `${cause}, which this tool may not touch.`,
    'Use patch_code or manage_neo_config, which are approved on their own.',
  );
}
