import { useEffect, useState } from 'react';
import { api } from '../lib/api.js';
import { useDebouncedValue } from './useDebouncedValue.js';

export function useCustomerSearch(text) {
  const query = useDebouncedValue(text.trim(), 250);
  const [customers, setCustomers] = useState(null);
  const [error, setError] = useState(null);

  useEffect(() => {
    let ignore = false;
    api
      .get(`/customers?q=${encodeURIComponent(query)}`)
      .then((found) => {
        if (ignore) return;
        setCustomers(found);
        setError(null);
      })
      .catch((failure) => {
        if (!ignore) setError(failure);
      });
    return () => {
      ignore = true;
    };
  }, [query]);

  return { customers, error };
}
