'use client';

import { useCart } from '../lib/cart';

export function AddButton({ product }) {
  const add = useCart((cart) => cart.add);
  return <button onClick={() => add(product)}>Add {product.name}</button>;
}
