import { pathToFileURL } from 'node:url';
import openapiTypeScript, { astToString } from 'openapi-typescript';
import ts from 'typescript';

/** A handler sees arguments with their defaults filled in; a caller may leave them out. */
export async function renderOperationTypes(
  server: string,
  { defaultsFilled }: { defaultsFilled: boolean },
): Promise<string> {
  const nodes = await openapiTypeScript(pathToFileURL(`specs/${server}.yaml`), {
    defaultNonNullable: defaultsFilled,
    emptyObjectsUnknown: true,
    silent: true,
    // The generator itself keeps every property of a request body optional.
    transformProperty: (property, schema) =>
      defaultsFilled && schema.default !== undefined
        ? ts.factory.updatePropertySignature(
            property,
            property.modifiers,
            property.name,
            undefined,
            property.type,
          )
        : undefined,
  });
  return astToString(nodes);
}

export function renderOperationIndex(servers: string[]): string {
  const members = (suffix: string): string =>
    servers.map((server) => `  '${server}': import('./${server}${suffix}.ts').operations;\n`).join('');
  return `export interface Operations {\n${members('')}}\n\nexport interface InputOperations {\n${members('.input')}}\n`;
}
