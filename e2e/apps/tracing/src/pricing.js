export const cart = [
  { name: 'Tea', price: 4 },
  { name: 'Pot', price: '30' },
  { name: 'Cup', price: 7 },
];

// A comment is not a statement.
export function total(items) {
  let sum = 0;
  for (const item of items) {
    sum += item.price;
  }
  const doubled = items.map((entry) => entry.price * 2);
  return { sum, doubled };
}

export function neverCalled(amount) {
  return amount * 1.21;
}

export function square(side) {
  return side * side;
}

export const opening = total(cart.slice(0, 1));
