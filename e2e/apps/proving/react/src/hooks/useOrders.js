import { useMutation, useQueryClient, useSuspenseQuery } from '@tanstack/react-query';
import { useSearch } from '@tanstack/react-router';
import { api } from '../lib/api.js';
import { ordersQuery } from '../lib/queries.js';

export function useOrders() {
  const rows = useSearch({ strict: false, select: (search) => search.rows });
  return useSuspenseQuery(ordersQuery(rows)).data;
}

function useOrdersMutation(mutationFn) {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn,
    onSuccess: () => queryClient.invalidateQueries({ queryKey: ['orders'] }),
  });
}

export const useUpdateOrder = () =>
  useOrdersMutation(({ id, ...changes }) => api.patch(`/orders/${id}`, changes));
export const useDeleteOrder = () => useOrdersMutation((id) => api.delete(`/orders/${id}`));
export const useShipOrders = () => useOrdersMutation((ids) => api.post('/shipments', { ids }));
