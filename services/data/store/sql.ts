declare const BRAND: unique symbol;

/**
 * LanceDB takes filters as SQL text without parameters. The brand ensures that every filter comes
 * from the functions in this file, which escape their values.
 */
export type Filter = string & { [BRAND]: true };

type Value = string | number;

export const EVERY_ROW = 'true' as Filter;

export function eq(column: string, value: Value): Filter {
  return `${name(column)} = ${literal(value)}` as Filter;
}

export function eqIfGiven(column: string, value: Value | undefined): Filter | undefined {
  return value === undefined ? undefined : eq(column, value);
}

export function oneOf(column: string, values: readonly Value[]): Filter {
  return (values.length === 0 ? 'false' : `${name(column)} IN (${values.map(literal).join()})`) as Filter;
}

export function and(...filters: (Filter | undefined)[]): Filter | undefined {
  const present = filters.filter((filter) => filter !== undefined);
  return present.length === 0 ? undefined : (present.map((filter) => `(${filter})`).join(' AND ') as Filter);
}

/**
 * Quotes with backticks. LanceDB reads double quotes as a string, which silently matches nothing.
 */
function name(column: string): string {
  return `\`${column}\``;
}

function literal(value: Value): string {
  return typeof value === 'number' ? String(value) : `'${value.replaceAll("'", "''")}'`;
}
