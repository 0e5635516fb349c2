'use client';

import { useEffect, useState } from 'react';
import { total } from '../lib/pricing.js';

export function Counter({ step }) {
  const [count, setCount] = useState(0);
  useEffect(() => {
    document.body.dataset.ready = 'true';
  }, []);
  return (
    <div>
      <p id="count">{count}</p>
      <button onClick={() => setCount(count + step)}>More</button>
      <button onClick={() => total()}>Sum</button>
      <button onClick={() => fetch('/api/total', { method: 'POST', body: '{}' })}>Pay</button>
    </div>
  );
}
