import { type Bug, click, clickButton, fill, labelled } from './bug.ts';

const EDIT_ORDER = [
  clickButton('Actions for order 1001'),
  click('menuitem', 'Edit order', '[role="menuitem"]:first-child'),
];
const ADD_GRINDER = clickButton('Add Hand grinder');
const QUANTITY = 'Quantity of Hand grinder';

export const REACT_BUGS: Bug[] = [
  {
    name: 'stale-closure',
    app: 'react',
    complaint: 'I tick an order and press "Mark as shipped", but the order keeps its old status.',
    groundwork: [
      {
        file: 'src/features/orders/OrdersToolbar.jsx',
        oldText: "import { toast } from 'sonner';",
        newText: "import { useCallback } from 'react';\nimport { toast } from 'sonner';",
      },
      {
        file: 'src/features/orders/OrdersToolbar.jsx',
        oldText: '  function ship() {\n    shipOrders.mutate(',
        newText: '  const { mutate } = shipOrders;\n  const ship = useCallback(() => {\n    mutate(',
      },
      {
        file: 'src/features/orders/OrdersToolbar.jsx',
        oldText: '    });\n  }\n',
        newText: '    });\n  }, [mutate, table, selectedIds]);\n',
      },
    ],
    patch: {
      file: 'src/features/orders/OrdersToolbar.jsx',
      oldText: '[mutate, table, selectedIds]',
      newText: '[mutate, table]',
    },
    fault: ['useCallback(() =>', '[mutate, table]'],
    wrongValue: /(ids|selectedIds|variables)\W+\[\]/,
    searches: ['Mark as shipped'],
    path: '/orders',
    steps: [
      click('checkbox', 'Select order 1001', labelled('Select order 1001')),
      click('button', 'Mark as shipped', '.toolbar .push'),
    ],
    wrong: '#1001 Birch Dental Pending',
    right: '1 order marked as shipped',
    probe: {
      file: 'src/features/orders/OrdersToolbar.jsx',
      line: 'mutate(selectedIds',
      values: ['selectedIds'],
    },
  },
  {
    name: 'missing-dependency',
    app: 'react',
    complaint: 'In Reports, the Month tab shows the same revenue as the Week tab.',
    patch: {
      file: 'src/features/reports/ReportsPage.jsx',
      oldText: '[orders, today, timeZone, days]',
      newText: '[orders, today, timeZone]',
    },
    fault: ['return useMemo(', '[orders, today, timeZone]'],
    wrongValue: /series\.length\W+7\b/,
    searches: ['Month'],
    path: '/reports',
    steps: [click('tab', 'Month', '[role="tab"]:nth-child(2)')],
    wrong: '€2,752.51 in the last 30 days',
    right: '€16,101.03 in the last 30 days',
    probe: {
      file: 'src/features/reports/ReportsPage.jsx',
      line: 'const data = {',
      values: ['days', 'series.length'],
    },
  },
  {
    name: 'wrong-key',
    app: 'react',
    complaint: 'In a quote, the quantity field takes only one digit, and then I must click in it again.',
    patch: {
      file: 'src/features/quote/QuotePage.jsx',
      oldText: '<QuoteRow key={line.sku}',
      newText: '<QuoteRow key={`${line.sku}-${line.quantity}`}',
    },
    fault: ['<QuoteRow key='],
    wrongValue: /GRI-300-12/,
    searches: ['Quantity of', 'quantity'],
    path: '/quote',
    steps: [
      ADD_GRINDER,
      {
        do: 'type_text',
        target: { role: 'spinbutton', name: QUANTITY },
        css: labelled(QUANTITY),
        text: '25',
      },
    ],
    wrong: '€729.60',
    right: '€6,800.00',
  },
  {
    name: 'race',
    app: 'react',
    complaint:
      'If I open Customers and search for "porto" at once, the matches show, and then all customers come back.',
    patch: {
      file: 'src/hooks/useCustomerSearch.js',
      oldText: '        if (ignore) return;\n        setCustomers(found);',
      newText: '        setCustomers(found);',
    },
    fault: ['setCustomers(found)'],
    searches: ['Customers', 'CustomerSearch', '/customers'],
    path: '/settings',
    steps: [
      click('link', 'Customers', 'nav a[href="/customers"]'),
      fill('searchbox', 'Search customers', 'input[name="search"]', 'porto'),
    ],
    isHurried: true,
    slowRequest: '/api/customers?q=',
    wrong: '2,000 customers',
    right: '169 customers',
    cured: /^(?!.*2,000 customers).*169 customers/s,
  },
  {
    name: 'late-timer',
    app: 'react',
    complaint: 'The "Edit order" dialog closes by itself just after it opens.',
    groundwork: [
      {
        file: 'src/features/orders/OrdersPage.jsx',
        oldText: 'import { useState }',
        newText: 'import { useEffect, useState }',
      },
      {
        file: 'src/features/orders/OrdersPage.jsx',
        oldText: '  function editOrder(order) {',
        newText: `  // The order stays until the closing animation has ended.
  useEffect(() => {
    if (dialogOpen) return;
    const timer = setTimeout(() => setEditedOrder(null), 500);
    return () => clearTimeout(timer);
  }, [dialogOpen]);

  function editOrder(order) {`,
      },
    ],
    patch: {
      file: 'src/features/orders/OrdersPage.jsx',
      oldText: '    if (dialogOpen) return;\n    const timer',
      newText: '    const timer',
    },
    fault: ['setEditedOrder(null)'],
    searches: ['Edit order', 'EditOrder'],
    path: '/orders',
    steps: EDIT_ORDER,
    wrong: 'Everything that was ordered',
    right: 'Edit order #1001',
    cured: /"opened":\["dialog \\"Edit order #1001/,
  },
  {
    name: 'unbound-method',
    app: 'react',
    complaint: '"Start over" does not empty the quote.',
    patch: {
      file: 'src/stores/quote.js',
      oldText: '    makeAutoObservable(this, {}, { autoBind: true });\n  }\n\n  get subtotal',
      newText: '    makeAutoObservable(this);\n  }\n\n  get subtotal',
    },
    fault: ['makeAutoObservable(this);\n  }\n\n  get subtotal'],
    wrongValue: /properties of undefined \(reading 'lines'\)/,
    searches: ['Start over'],
    path: '/quote',
    steps: [ADD_GRINDER, click('button', 'Start over', '.page-header button')],
    wrong: '€83.43',
    right: 'Add a product to begin.',
    cured: /added Add a product to begin/,
  },
  {
    name: 'number-as-text',
    app: 'react',
    complaint: 'I set the quantity of a line in a quote to 3, add the product once more, and get 31 of it.',
    groundwork: [
      {
        file: 'src/features/quote/QuotePage.jsx',
        oldText: 'event.target.valueAsNumber',
        newText: 'event.target.value',
      },
    ],
    patch: {
      file: 'src/stores/quote.js',
      oldText: 'Math.max(0, Math.floor(quantity) || 0)',
      newText: 'quantity > 0 ? quantity : 0',
    },
    fault: ['quantity > 0 ? quantity : 0'],
    wrongValue: /"(after|before)":"31?"/,
    searches: ['quantity', 'Quantity of'],
    path: '/quote',
    steps: [ADD_GRINDER, fill('spinbutton', QUANTITY, labelled(QUANTITY), '3'), ADD_GRINDER],
    wrong: '€1,884.80',
    right: '€256.00',
  },
  {
    name: 'time-zone',
    app: 'react',
    complaint:
      'Order 1023 was placed just after midnight on 8 March, but Orders says that it was placed on the 7th.',
    patch: {
      file: 'src/lib/format.js',
      oldText: `  if (!dayFormats.has(timeZone)) dayFormats.set(timeZone, new Intl.DateTimeFormat('en-CA', { timeZone }));
  return dayFormats.get(timeZone).format(new Date(timestamp));`,
      newText: '  return new Date(timestamp).toISOString().slice(0, 10);',
    },
    fault: ['toISOString()'],
    wrongValue: /2025-03-07T23:04/,
    searches: ['Placed'],
    path: '/orders',
    steps: [fill('textbox', 'Filter orders', 'input[name="filter"]', '1023')],
    wrong: '7 Mar 2025',
    right: '8 Mar 2025',
    probe: { file: 'src/lib/format.js', line: 'toISOString()', values: ['timeZone', 'timestamp'] },
  },
  {
    name: 'stale-cache',
    app: 'react',
    complaint: 'After I save a new quantity for an order, the table shows the old one until I reload.',
    patch: {
      file: 'src/hooks/useOrders.js',
      oldText: "queryKey: ['orders']",
      newText: "queryKey: ['order']",
    },
    fault: ["queryKey: ['order']"],
    searches: ['Save changes', 'Edit order', 'quantity'],
    path: '/orders',
    steps: [
      ...EDIT_ORDER,
      fill('spinbutton', 'Quantity', 'input[name="quantity"]', '20'),
      click('button', 'Save changes', '[role="dialog"] button[type="submit"]'),
    ],
    wrong: '9 €193.95',
    right: '20 €409.45',
    cured: /"to":"€409.45"/,
  },
  {
    name: 'specificity',
    app: 'react',
    complaint: 'When I submit an empty new product, the error messages are grey. They used to be red.',
    patch: {
      file: 'src/styles/ui.css',
      oldText: '.form-description {\n  color: var(--muted);',
      newText: '.form-item p {\n  color: var(--muted);',
    },
    fault: ['.form-item p {', 'color: var(--muted);\n}\n\n.form-item .picker'],
    searches: ['.form-item p'],
    path: '/products/new',
    steps: [click('button', 'Create product', 'main button[type="submit"]')],
    style: { target: { text: 'Give the product a name.' }, css: '.form-message', property: 'color' },
    wrong: 'rgb(107, 107, 118)',
    right: 'rgb(220, 38, 38)',
  },
  {
    name: 'stacking',
    app: 'react',
    complaint: 'In the "Edit order" dialog, the list of statuses opens behind the dialog.',
    patch: {
      file: 'src/styles/ui.css',
      oldText: '.floating {\n  z-index: var(--layer-overlay);',
      newText: '.floating {\n  z-index: 20;',
    },
    fault: ['z-index: 20;'],
    searches: ['.floating'],
    path: '/orders',
    steps: [...EDIT_ORDER, click('combobox', 'Order status', '[role="dialog"] button[role="combobox"]')],
    style: { target: { role: 'listbox' }, css: '[role="listbox"]', property: 'z-index' },
    wrong: '20',
    right: '50',
  },
  {
    name: 'cookie-attributes',
    app: 'react',
    complaint: 'I turn on "Compact tables" in Settings, and after a reload it is off again.',
    groundwork: [
      {
        file: 'src/stores/preferences.js',
        oldText: "import { persist } from 'zustand/middleware';\n",
        newText: `import { createJSONStorage, persist } from 'zustand/middleware';

// The server reads the preferences too, so they are kept in a cookie.
const cookies = {
  getItem(name) {
    const pair = document.cookie.split('; ').find((one) => one.startsWith(\`\${name}=\`));
    return pair ? decodeURIComponent(pair.slice(name.length + 1)) : null;
  },
  setItem(name, value) {
    document.cookie = \`\${name}=\${encodeURIComponent(value)}; Path=/; Max-Age=31536000; SameSite=Lax\`;
  },
};
`,
      },
      {
        file: 'src/stores/preferences.js',
        oldText: "{ name: 'roastery-preferences' }",
        newText: "{ name: 'roastery-preferences', storage: createJSONStorage(() => cookies) }",
      },
    ],
    patch: { file: 'src/stores/preferences.js', oldText: 'SameSite=Lax', newText: 'SameSite=None' },
    fault: ['SameSite=None'],
    wrongValue: /SameSite=None/,
    searches: ['Compact tables', 'compact'],
    path: '/settings',
    steps: [click('switch', 'Compact tables', '#compact'), { do: 'navigate_page', action: 'reload' }],
    wrong: 'Rows have room around them.',
    right: 'Rows are packed tightly.',
    cured: /wait_for .*Rows are packed tightly/,
  },
  {
    name: 'mutated-state',
    app: 'react',
    complaint: 'In Settings, under Notifications, the "Weekly digest" switch does not move when I click it.',
    patch: {
      file: 'src/stores/preferences.js',
      oldText: 'set((state) => ({ notifications: { ...state.notifications, [topic]: enabled } })),',
      newText: `set((state) => {
          state.notifications[topic] = enabled;
          return state;
        }),`,
    },
    fault: ['state.notifications[topic] = enabled', 'return state;', 'set((state) => {'],
    wrongValue: /notifications\.digest[^}]*changed in place/,
    searches: ['Weekly digest', 'Notifications'],
    path: '/settings',
    steps: [
      click('tab', 'Notifications', '[role="tab"]:nth-child(2)'),
      click('switch', 'Weekly digest', '#notify-digest'),
    ],
    wrong: 'Weekly digest Not sent.',
    right: 'Weekly digest Sent by email.',
    cured: /Not sent\. → Sent by email/,
  },
];
