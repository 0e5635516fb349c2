import { useCallback, useState } from 'react';
import { price } from './pricing.ts';

export function Counter() {
  const [count, setCount] = useState<number>(0);
  const increment = useCallback(() => {
    setCount((current) => current + 1);
  }, []);

  return (
    <>
      <button id="count" onClick={increment}>
        {count}
      </button>
      <output id="price">{price(count)}</output>
    </>
  );
}
