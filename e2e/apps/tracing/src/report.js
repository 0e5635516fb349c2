export function report(rows) {
  return `${rows.length} rows`;
}
