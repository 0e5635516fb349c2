import { useLocalStorage } from '@vueuse/core';
import { defineStore } from 'pinia';

export const useSettingsStore = defineStore('settings', () => {
  const dark = useLocalStorage('ledger-dark', false);
  const compact = useLocalStorage('ledger-compact', false);
  const reminders = useLocalStorage('ledger-reminders', { enabled: false, afterDays: 7 });
  return { dark, compact, reminders };
});
