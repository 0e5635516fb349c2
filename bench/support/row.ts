export interface Row {
  figure: string;
  measured: string;
  target: string;
  met: boolean;
}

/** A figure that is ours divided by a baseline from the same run. */
export function ratioRow(figure: string, ours: number, baseline: number, unit: string, atMost: number): Row {
  const amount = (value: number): string => (value >= 100 ? value.toFixed(0) : value.toPrecision(3));
  return {
    figure,
    measured: `${(ours / baseline).toFixed(2)} × (${amount(ours)} against ${amount(baseline)} ${unit})`,
    target: `at most ${atMost} ×`,
    met: ours / baseline <= atMost,
  };
}

export function table(rows: Row[]): string {
  const header = ['Figure', 'Measured', 'Target', 'Met'];
  const body = rows.map(({ figure, measured, target, met }) => [
    figure,
    measured,
    target,
    met ? 'yes' : 'NO',
  ]);
  const widths = header.map((_, column) =>
    Math.max(...[header, ...body].map((row) => row[column]?.length ?? 0)),
  );
  return [header, widths.map((width) => '-'.repeat(width)), ...body]
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`)
    .join('\n');
}
