export const items = $state([]);

export function add(product) {
  items.push(product);
}
