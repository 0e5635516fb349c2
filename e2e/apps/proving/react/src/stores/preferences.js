import { create } from 'zustand';
import { persist } from 'zustand/middleware';

export const usePreferences = create(
  persist(
    (set) => ({
      compact: false,
      pricesWithVat: false,
      notifications: { orders: true, stock: true, digest: false },
      setCompact: (compact) => set({ compact }),
      setPricesWithVat: (pricesWithVat) => set({ pricesWithVat }),
      setNotification: (topic, enabled) =>
        set((state) => ({ notifications: { ...state.notifications, [topic]: enabled } })),
    }),
    { name: 'roastery-preferences' },
  ),
);
