const UNIT = 10;

function tax(net: number): number {
  return net * 0;
}

export function price(count: number): number {
  return count * UNIT + tax(count * UNIT);
}

export function explode(): never {
  throw new Error('exploded');
}
