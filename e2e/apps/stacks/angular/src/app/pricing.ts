export function format(cents: number) {
  return `$${(cents / 100).toFixed(2)}`;
}

export function total(items: { cents: number }[]) {
  return items.reduce((sum, item) => sum + item.cents, 0);
}
