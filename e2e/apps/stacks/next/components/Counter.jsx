'use client';

import { useState } from 'react';
import { total } from '../lib/pricing';

export function Counter({ step }) {
  const [count, setCount] = useState(0);

  function increment() {
    setCount(count + step);
  }

  return (
    <div>
      <p id="count">{count}</p>
      <button onClick={increment}>More</button>
      <button onClick={() => total()}>Sum</button>
    </div>
  );
}
