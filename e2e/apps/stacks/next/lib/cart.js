import { create } from 'zustand';

export const useCart = create((set) => ({
  items: [],
  add: (product) => set(({ items }) => ({ items: [...items, product] })),
}));
