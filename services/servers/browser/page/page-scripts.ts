import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../../../base/package.ts';

const scripts = new Map<string, string>();

/** The source of a part of the client that a page gets only when a tool needs it. */
export function pageScript(name: 'clock' | 'storage'): string {
  const source = scripts.get(name) ?? readFileSync(join(PACKAGE_ROOT, `dist/client/${name}.js`), 'utf8');
  scripts.set(name, source);
  return source;
}
