import { create } from 'zustand';

export const useBasket = create((set) => ({
  items: 0,
  add: () => set(({ items }) => ({ items: items + 1 })),
}));
