import { create } from 'zustand';

export const useCart = create((set) => ({
  lines: [],
  add(coffee) {
    set(({ lines }) => ({
      lines: lines.some((line) => line.coffee.id === coffee.id)
        ? lines.map((line) => (line.coffee.id === coffee.id ? { ...line, bags: line.bags + 1 } : line))
        : [...lines, { coffee, bags: 1 }],
    }));
  },
  remove(id) {
    set(({ lines }) => ({ lines: lines.filter((line) => line.coffee.id !== id) }));
  },
}));
