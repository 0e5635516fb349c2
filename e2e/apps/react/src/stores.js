import { configureStore, createSlice } from '@reduxjs/toolkit';
import { QueryClient } from '@tanstack/react-query';
import { atom } from 'jotai';
import { createContext } from 'react';
import { create } from 'zustand';
import { create as create4 } from 'zustand-4';

export const orders = createSlice({
  name: 'orders',
  initialState: { placed: 0, customer: { name: 'Ada', city: 'London' } },
  reducers: {
    place(state, { payload = 1 }) {
      state.placed += payload;
    },
  },
});
export const store = configureStore({ reducer: { orders: orders.reducer } });

export const useBasket = create((set) => ({
  items: ['tea'],
  add: (item) => set(({ items }) => ({ items: [...items, item] })),
}));
export const useLegacy = create4(() => ({ visits: 4 }));

export const queryClient = new QueryClient();
export const volumeAtom = atom(3);
export const loudAtom = atom((get) => get(volumeAtom) > 5);
export const ThemeContext = createContext(null);
