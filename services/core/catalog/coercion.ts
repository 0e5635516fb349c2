import { isRecord, tryParseJson } from '../../base/json/json.ts';
import type { JsonSchema } from './spec.ts';

const ANYTHING: JsonSchema = {};

/**
 * Some clients send objects, arrays, numbers and booleans as JSON text, and null for an unused
 * argument. This function converts those to what the schema expects. A value that is already valid
 * is not changed. Nor is one that cannot be converted, so that the validator's error describes what
 * the caller sent.
 */
export function coerce(schema: JsonSchema, value: unknown): unknown {
  return coerceToAny(alternativesOf(schema), value);
}

function coerceToAny(schemas: JsonSchema[], given: unknown): unknown {
  const value = decoded(schemas, given);
  const fitting = schemas.filter((schema) => allowsTypeOf(schema, value));
  if (fitting.length === 0) return given;
  if (fitting.some(({ type }) => type === undefined)) return value;

  if (Array.isArray(value)) {
    const items = fitting.flatMap((schema) => alternativesOf(schema.items ?? ANYTHING));
    return value.map((item) => coerceToAny(items, item));
  }
  if (!isRecord(value)) return value;
  const entries = Object.entries(value).flatMap(([name, member]) => {
    const members = fitting.flatMap((schema) => schemasOfMember(schema, name));
    const isUnused =
      fitting.some((schema) => isOptional(schema, name)) &&
      decoded(members, member) === null &&
      !members.some((schema) => allowsTypeOf(schema, null));
    return isUnused ? [] : [[name, coerceToAny(members, member)]];
  });
  return Object.fromEntries(entries);
}

/** Text is read as JSON only where the schema takes no text. */
function decoded(schemas: JsonSchema[], value: unknown): unknown {
  const isEncoded = typeof value === 'string' && !schemas.some((schema) => allowsTypeOf(schema, value));
  return isEncoded ? tryParseJson(value) : value;
}

function alternativesOf(schema: JsonSchema): JsonSchema[] {
  return schema.anyOf?.flatMap(alternativesOf) ?? [schema];
}

function allowsTypeOf({ type }: JsonSchema, value: unknown): boolean {
  const actual = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  return (
    type === undefined || [type].flat().some((name) => (name === 'integer' ? 'number' : name) === actual)
  );
}

function schemasOfMember({ properties = {}, additionalProperties = true }: JsonSchema, name: string) {
  const member = Object.hasOwn(properties, name) ? properties[name] : additionalProperties;
  return member ? alternativesOf(member === true ? ANYTHING : member) : [];
}

function isOptional({ properties = {}, required = [] }: JsonSchema, name: string): boolean {
  return Object.hasOwn(properties, name) && !required.includes(name);
}
