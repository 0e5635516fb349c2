import { defineStore } from 'pinia';
import { api } from '../lib/api.js';
import { sumOf } from '../lib/money.js';

export const CATEGORIES = ['Travel', 'Meals', 'Software', 'Office'];

export const useExpensesStore = defineStore('expenses', {
  state: () => ({ items: [] }),
  getters: {
    total: (state) => sumOf(state.items),
    billable: (state) => sumOf(state.items.filter((expense) => expense.billable)),
  },
  actions: {
    async load() {
      this.items = await api.get('/expenses');
    },
    async add(expense) {
      this.items.unshift(await api.post('/expenses', expense));
    },
  },
});
