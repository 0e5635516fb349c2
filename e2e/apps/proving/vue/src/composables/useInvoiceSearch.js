import { refDebounced } from '@vueuse/core';
import { ref, watch } from 'vue';
import { useRoute } from 'vue-router';
import { useInvoicesStore } from '../stores/invoices.js';

export function useInvoiceSearch() {
  const invoices = useInvoicesStore();
  const { rows, size } = useRoute().query;
  const search = ref(invoices.query.q);

  if (rows) invoices.narrow({ rows });
  if (size) invoices.narrow({ size: size === 'all' ? 100_000 : Number(size) });

  watch(refDebounced(search, 250), (q) => invoices.narrow({ q }));
  watch(invoices.query, invoices.load, { immediate: true });

  return search;
}
