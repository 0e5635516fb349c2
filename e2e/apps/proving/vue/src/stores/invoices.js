import { defineStore } from 'pinia';
import { computed, reactive, ref } from 'vue';
import { api } from '../lib/api.js';

export const STATUSES = [
  { value: 'draft', label: 'Draft', type: 'info' },
  { value: 'sent', label: 'Sent', type: 'warning' },
  { value: 'paid', label: 'Paid', type: 'success' },
];

export const useInvoicesStore = defineStore('invoices', () => {
  const items = ref([]);
  const total = ref(0);
  const error = ref('');
  const query = reactive({ q: '', status: '', sort: '', order: '', page: 1, size: 10, rows: undefined });
  const pageCount = computed(() => Math.max(1, Math.ceil(total.value / query.size)));
  let controller;

  async function load() {
    controller?.abort();
    controller = new AbortController();
    try {
      const result = await api.get('/invoices', { query, signal: controller.signal });
      items.value = result.items;
      total.value = result.total;
      error.value = '';
    } catch (failure) {
      if (failure.name !== 'AbortError') error.value = failure.message;
    }
  }

  function narrow(changes) {
    Object.assign(query, changes, { page: 1 });
  }

  async function update(id, changes) {
    await api.patch(`/invoices/${id}`, changes);
    await load();
  }

  async function remove(id) {
    await api.delete(`/invoices/${id}`);
    await load();
  }

  return { items, total, error, query, pageCount, load, narrow, update, remove };
});
