import { defineStore } from 'pinia';

export const useBasket = defineStore('basket', {
  state: () => ({ items: ['tea'], customer: { name: 'Ada', city: 'London' } }),
  getters: { size: ({ items }) => items.length },
  actions: {
    add(item) {
      this.items.push(item);
    },
  },
});
