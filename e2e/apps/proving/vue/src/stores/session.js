import { defineStore } from 'pinia';
import { api } from '../lib/api.js';

export const useSessionStore = defineStore('session', {
  state: () => ({ user: null, today: null, restored: false }),
  getters: {
    signedIn: (state) => state.user !== null,
  },
  actions: {
    async restore() {
      if (this.restored) return;
      const { user, today } = await api.get('/session');
      this.$patch({ user, today, restored: true });
    },
    async signIn(credentials) {
      const { user, today } = await api.post('/session', credentials);
      this.$patch({ user, today });
    },
    async signOut() {
      await api.delete('/session');
      this.$reset();
    },
  },
});
