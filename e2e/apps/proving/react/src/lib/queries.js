import { MutationCache, QueryClient, queryOptions } from '@tanstack/react-query';
import { toast } from 'sonner';
import { api } from './api.js';

export const queryClient = new QueryClient({
  defaultOptions: { queries: { staleTime: 5 * 60_000, retry: 1 } },
  mutationCache: new MutationCache({
    onError(error) {
      // A form shows an error about one of its fields beside that field.
      if (!error.field) toast.error(error.message);
    },
  }),
});

export const sessionQuery = queryOptions({ queryKey: ['session'], queryFn: () => api.get('/session') });
export const productsQuery = queryOptions({ queryKey: ['products'], queryFn: () => api.get('/products') });
export const boardQuery = queryOptions({ queryKey: ['board'], queryFn: () => api.get('/board') });
export const templateQuery = queryOptions({ queryKey: ['template'], queryFn: () => api.get('/template') });

export const ordersQuery = (rows) =>
  queryOptions({
    queryKey: ['orders', { rows }],
    queryFn: () => api.get(rows ? `/orders?rows=${rows}` : '/orders'),
  });
