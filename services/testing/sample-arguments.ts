/** The least that a schema accepts. */
export function sampleOf(schema): any {
  const { type, properties, required = [], items, minItems = 0, minimum = 1, anyOf } = schema;
  if (schema.enum ?? anyOf) return schema.enum?.[0] ?? sampleOf(anyOf[0]);
  if (type === 'object')
    return Object.fromEntries(required.map((name) => [name, sampleOf(properties[name])]));
  if (type === 'array') return Array.from({ length: minItems }, () => sampleOf(items));
  return { integer: minimum, number: minimum, boolean: true }[type] ?? '1';
}
