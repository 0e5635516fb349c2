import { useMutation, useQueryClient, useSuspenseQuery } from '@tanstack/react-query';
import { api } from '../lib/api.js';
import { sessionQuery } from '../lib/queries.js';

export function useSession() {
  return useSuspenseQuery(sessionQuery).data;
}

export function useSignIn() {
  const queryClient = useQueryClient();
  return useMutation({
    mutationFn: (credentials) => api.post('/session', credentials),
    onSuccess: (session) => queryClient.setQueryData(sessionQuery.queryKey, session),
  });
}

export function useSignOut() {
  return useMutation({
    mutationFn: () => api.delete('/session'),
    // A full load leaves nothing of this session in any store.
    onSuccess: () => window.location.assign('/sign-in'),
  });
}
