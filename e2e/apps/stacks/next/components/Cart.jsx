'use client';

import { useEffect } from 'react';
import { useCart } from '../lib/cart';
import { format, total } from '../lib/pricing';

export function Cart() {
  const items = useCart((cart) => cart.items);
  useEffect(() => {
    document.body.dataset.ready = 'true';
  }, []);
  return (
    <>
      <p id="total">{format(total(items))}</p>
      <button onClick={() => fetch('/api/total', { method: 'POST', body: '{}' })}>Pay</button>
    </>
  );
}
