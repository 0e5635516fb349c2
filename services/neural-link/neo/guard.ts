import { ToolError } from '../../pipeline/tool-error.ts';
import type { AppArgs } from '../driver.ts';
import type { NeoApp } from './app.ts';

// Approval for one tool must not open another, so the client's own machinery is out of reach.
const MACHINERY = /^Neo\.(ai|worker)\./;
const GATED_METHOD =
  /^(patchCode|patch_code|(onS|s)etNeoConfig|set_neo_config|setGlobalConfig|handleRequest|onSocketMessage|loadModule)$/;
const REFLECTION = /^(constructor|prototype|__\w+__)$/;
const MARKUP_KEY = /^(html|innerHTML|outerHTML|srcdoc|\w+Text|title)$/;
const ACTIVE_MARKUP = /<(script|iframe|object|embed)\b|<[a-z][^<]*?([\s/"']on[a-z]+\s*=|javascript:)/i;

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
  const gated = [...steps, ...textsIn(args).map(([, text]) => text)].find((name) => GATED_METHOD.test(name));
  if (gated) throw forbidden(`${gated} changes the app's code or config`);

  const owners = steps.map((_, index) => [...steps.slice(0, index), 'className'].join('.'));
  for (const className of Object.values(await app.read(id, owners)))
    refuseMachinery(className, `${id}.${method}`);
}

/** Neo.mjs puts some configs into the page as HTML, where they could run as code without being asked about. */
export function refuseScript(values: unknown): void {
  const [key] = textsIn(values).find(([name, text]) => isScript(name, text)) ?? [];
  if (key === undefined) return;
  throw new ToolError(
    'FORBIDDEN',
    `"${key}" would run as script in the page, and this tool only writes values.`,
    'Use text for plain text, and patch_code or evaluate for code.',
  );
}

function isScript(key: string, text: string): boolean {
  if (MARKUP_KEY.test(key)) return ACTIVE_MARKUP.test(text);
  if (/^(url|href|src)$/.test(key)) return /^\s*javascript:/i.test(text);
  return key === 'tag' ? /^script$/i.test(text) : /^on(error|load|click|focus|toggle|mouse[a-z]+)$/.test(key);
}

function textsIn(value: unknown, key = ''): [key: string, text: string][] {
  if (typeof value === 'string') return [[key.replace(/.*\./s, ''), value]];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([name, member]) => textsIn(member, name));
}

function forbidden(cause: string): ToolError {
  return new ToolError(
    'FORBIDDEN',
    `${cause}, which this tool may not touch.`,
    'Use patch_code or manage_neo_config, which are approved on their own.',
  );
}
