import { useEffect, useState } from 'react';

const SETTLE_MS = 250;

/** The value once it has stopped changing, for work that is too costly to do at each key. */
export function useSettled<Value>(value: Value): Value {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [value]);
  return settled;
}
