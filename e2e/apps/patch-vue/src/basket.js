import { defineStore } from 'pinia';

export const useBasket = defineStore('shopping', {
  state: () => ({ items: 0 }),
  actions: {
    add() {
      this.items += 1;
    },
  },
});
