import { createRouter, createWebHistory } from 'vue-router';
import AppLayout from './components/AppLayout.vue';
import { useSessionStore } from './stores/session.js';
import SignInView from './views/SignInView.vue';

export const router = createRouter({
  history: createWebHistory(),
  routes: [
    { path: '/sign-in', name: 'sign-in', component: SignInView, meta: { title: 'Sign in' } },
    {
      path: '/',
      component: AppLayout,
      meta: { requiresAuth: true },
      children: [
        { path: '', component: () => import('./views/DashboardView.vue'), meta: { title: 'Dashboard' } },
        {
          path: 'invoices',
          component: () => import('./views/InvoicesView.vue'),
          meta: { title: 'Invoices' },
        },
        {
          path: 'expenses',
          component: () => import('./views/ExpensesView.vue'),
          meta: { title: 'Expenses' },
        },
        {
          path: 'settings',
          component: () => import('./views/SettingsView.vue'),
          meta: { title: 'Settings' },
        },
      ],
    },
    { path: '/:unknown(.*)*', redirect: '/' },
  ],
});

router.beforeEach(async (to) => {
  const session = useSessionStore();
  await session.restore();
  if (to.meta.requiresAuth && !session.signedIn) return { name: 'sign-in', query: { redirect: to.fullPath } };
});
