import {
  createRootRouteWithContext,
  createRoute,
  createRouter,
  lazyRouteComponent,
  redirect,
  retainSearchParams,
} from '@tanstack/react-router';
import { z } from 'zod';
import { AppShell } from './components/AppShell.jsx';
import { SignInPage } from './features/auth/SignInPage.jsx';
import { BoardPage } from './features/board/BoardPage.jsx';
import { CustomersPage } from './features/customers/CustomersPage.jsx';
import { InventoryPage } from './features/inventory/InventoryPage.jsx';
import { OrdersPage } from './features/orders/OrdersPage.jsx';
import { OverviewPage } from './features/overview/OverviewPage.jsx';
import { NewProductPage } from './features/products/NewProductPage.jsx';
import { ProductsPage } from './features/products/ProductsPage.jsx';
import { QuotePage } from './features/quote/QuotePage.jsx';
import { SettingsPage } from './features/settings/SettingsPage.jsx';
import {
  boardQuery,
  ordersQuery,
  productsQuery,
  queryClient,
  sessionQuery,
  templateQuery,
} from './lib/queries.js';

const rootRoute = createRootRouteWithContext()({
  validateSearch: z.object({ rows: z.number().int().positive().optional().catch(undefined) }),
  search: { middlewares: [retainSearchParams(['rows'])] },
  notFoundComponent: () => <p className="empty">There is no such page.</p>,
});

const signInRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: '/sign-in',
  validateSearch: z.object({ redirect: z.string().startsWith('/').optional().catch(undefined) }),
  component: SignInPage,
});

const appRoute = createRoute({
  getParentRoute: () => rootRoute,
  id: 'app',
  async beforeLoad({ context, location }) {
    const session = await context.queryClient.ensureQueryData(sessionQuery);
    if (!session.user) throw redirect({ to: '/sign-in', search: { redirect: location.href } });
  },
  component: AppShell,
});

const page = (path, component, options) =>
  createRoute({ getParentRoute: () => appRoute, path, component, ...options });
const loading = (query) => ({ loader: ({ context }) => context.queryClient.ensureQueryData(query) });
const loadingOrders = {
  loaderDeps: ({ search }) => ({ rows: search.rows }),
  loader: ({ context, deps }) => context.queryClient.ensureQueryData(ordersQuery(deps.rows)),
};

const routeTree = rootRoute.addChildren([
  signInRoute,
  appRoute.addChildren([
    page('/', OverviewPage, loadingOrders),
    page('/orders', OrdersPage, {
      ...loadingOrders,
      validateSearch: z.object({
        size: z
          .union([z.literal('all'), z.number().int().positive()])
          .optional()
          .catch(undefined),
      }),
    }),
    page('/board', BoardPage, loading(boardQuery)),
    page('/products', ProductsPage, loading(productsQuery)),
    page('/products/new', NewProductPage),
    page('/inventory', InventoryPage, loading(productsQuery)),
    page('/customers', CustomersPage),
    page('/quote', QuotePage, loading(productsQuery)),
    page(
      '/reports',
      lazyRouteComponent(() => import('./features/reports/ReportsPage.jsx'), 'ReportsPage'),
      loadingOrders,
    ),
    page(
      '/receipt',
      lazyRouteComponent(() => import('./features/receipt/ReceiptPage.jsx'), 'ReceiptPage'),
      loading(templateQuery),
    ),
    page('/settings', SettingsPage),
  ]),
]);

export const router = createRouter({
  routeTree,
  context: { queryClient },
  defaultPreloadStaleTime: 0,
  defaultPendingComponent: () => <p className="empty">Loading…</p>,
});
