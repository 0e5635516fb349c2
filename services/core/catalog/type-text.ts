import type { JsonSchema } from './spec.ts';

/** A schema as a one-line TypeScript type, for people and models to read. */
export function typeText(schema: JsonSchema): string {
  if (schema.const !== undefined) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  if (schema.anyOf) return schema.anyOf.map(typeText).join(' | ');
  if (schema.allOf) return schema.allOf.map(typeText).join(' & ');
  if (Array.isArray(schema.type)) return schema.type.map((type) => typeText({ ...schema, type })).join(' | ');

  switch (schema.type) {
    case undefined:
      return 'unknown';
    case 'integer':
      return 'number';
    case 'array': {
      const item = schema.items ?? {};
      const isCompound = item.enum ?? item.anyOf ?? item.allOf ?? Array.isArray(item.type);
      return isCompound ? `(${typeText(item)})[]` : `${typeText(item)}[]`;
    }
    case 'object':
      return objectText(schema);
    default:
      return schema.type;
  }
}

function objectText({ properties, required = [], additionalProperties }: JsonSchema): string {
  if (!properties) {
    if (typeof additionalProperties === 'object') return `Record<string, ${typeText(additionalProperties)}>`;
    return additionalProperties === false ? '{}' : 'object';
  }
  const members = Object.entries(properties).map(
    ([name, schema]) => `${name}${required.includes(name) ? '' : '?'}: ${typeText(schema)}`,
  );
  return `{${members.join(', ')}}`;
}
