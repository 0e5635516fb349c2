import {
  Boxes,
  Calculator,
  ChartColumn,
  Kanban,
  LayoutDashboard,
  ReceiptText,
  Settings,
  ShoppingCart,
  Tag,
  Users,
} from 'lucide-react';

export const PAGES = [
  { to: '/', label: 'Overview', icon: LayoutDashboard },
  { to: '/orders', label: 'Orders', icon: ShoppingCart },
  { to: '/board', label: 'Fulfilment', icon: Kanban },
  { to: '/products', label: 'Products', icon: Tag },
  { to: '/inventory', label: 'Inventory', icon: Boxes },
  { to: '/customers', label: 'Customers', icon: Users },
  { to: '/quote', label: 'Quote', icon: Calculator },
  { to: '/reports', label: 'Reports', icon: ChartColumn },
  { to: '/receipt', label: 'Receipt', icon: ReceiptText },
  { to: '/settings', label: 'Settings', icon: Settings },
];
