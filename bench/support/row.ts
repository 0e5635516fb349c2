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
