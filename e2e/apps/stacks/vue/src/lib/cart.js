import { defineStore } from 'pinia';
import { ref } from 'vue';

export const useCart = defineStore('cart', () => {
  const items = ref([]);
  const add = (product) => items.value.push(product);
  return { items, add };
});
