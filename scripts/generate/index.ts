// Derives everything that describes a tool from specs/.
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { readServerSpec } from './read-spec.ts';
import { renderReference } from './reference.ts';
import { renderOperationIndex, renderOperationTypes } from './types.ts';

const OUTPUT = 'services/core/generated';

const names = readdirSync('specs')
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => basename(file, '.yaml'));
const servers = await Promise.all(names.map(readServerSpec));

mkdirSync(OUTPUT, { recursive: true });
writeFileSync(
  `${OUTPUT}/catalog.ts`,
  `import type { ServerSpec } from '../catalog/spec.ts';\n\n` +
    `export const catalog = JSON.parse(${JSON.stringify(JSON.stringify(servers))}) as ServerSpec[];\n`,
);
for (const name of names) {
  writeFileSync(`${OUTPUT}/${name}.ts`, await renderOperationTypes(name, { defaultsFilled: true }));
  writeFileSync(`${OUTPUT}/${name}.input.ts`, await renderOperationTypes(name, { defaultsFilled: false }));
}
writeFileSync(`${OUTPUT}/operations.ts`, renderOperationIndex(names));
if (process.argv.includes('--reference')) writeFileSync('docs/tools.md', renderReference(servers));
