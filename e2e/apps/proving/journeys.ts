import { fileURLToPath } from 'node:url';

export interface Target {
  role?: string;
  name?: string;
  text?: string;
  css?: string;
  nth?: number;
}

export interface Step {
  title: string;
  do:
    | 'click'
    | 'fill'
    | 'select_option'
    | 'type_text'
    | 'press_key'
    | 'drag'
    | 'hover'
    | 'scroll'
    | 'upload_file';
  target?: Target;
  /** Matches only the target. Where a widget hides or covers its input, it matches what a person clicks. */
  css: string;
  value?: string;
  /** The option of a `select_option`, once its list is open. */
  optionCss?: string;
  text?: string;
  key?: string;
  to?: Target | 'top' | 'bottom';
  /** Where a `drag` ends. */
  toCss?: string;
  paths?: string[];
  /** What a person would notice as the result. */
  shows: string;
  /** Where `shows` is, if not in the page's text: a field's value, or the name of a downloaded file. */
  showsIn?: 'field' | 'download';
  /** The step brings no new text, so `shows` was there before it. */
  shownBefore?: true;
}

export const ACCOUNT = { email: 'manager@example.com', password: 'open-sesame' };

const file = (name: string) => fileURLToPath(new URL(`files/${name}`, import.meta.url));

/** The arguments of the tool that `step.do` names. */
export function argumentsOf({ target, value, text, key, to, paths }: Step): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries({ target, value, text, key, to, paths }).filter(([, given]) => given !== undefined),
  );
}

const SIGN_IN: Step[] = [
  {
    title: 'Enter the email',
    do: 'fill',
    target: { role: 'textbox', name: 'Email' },
    css: 'input[name="email"]',
    value: ACCOUNT.email,
    shows: ACCOUNT.email,
    showsIn: 'field',
  },
  {
    title: 'Enter the password',
    do: 'fill',
    target: { role: 'textbox', name: 'Password' },
    css: 'input[name="password"]',
    value: ACCOUNT.password,
    shows: 'Password',
    shownBefore: true,
  },
  {
    title: 'Sign in',
    do: 'click',
    target: { role: 'button', name: 'Sign in' },
    css: 'button[type="submit"]',
    shows: 'Welcome back',
  },
];

function link(name: string, href: string, shows: string): Step {
  return {
    title: `Open ${name}`,
    do: 'click',
    target: { role: 'link', name },
    css: `nav a[href="${href}"]`,
    shows,
  };
}

function menuItem(name: string, position: number, shows: string): Step {
  return {
    title: `Open ${name}`,
    do: 'click',
    target: { role: 'menuitem', name },
    css: `.el-menu-item:nth-child(${position})`,
    shows,
  };
}

const REACT: Step[] = [
  ...SIGN_IN,
  {
    title: 'Read a tooltip',
    do: 'hover',
    target: { role: 'button', name: 'About revenue' },
    css: '[aria-label="About revenue"]',
    shows: 'All orders except refunds',
  },

  link('Orders', '/orders', 'Everything that was ordered'),
  {
    title: 'Page the table',
    do: 'click',
    target: { role: 'button', name: 'Next page' },
    css: '[aria-label="Next page"]',
    shows: 'Page 2 of 10',
  },
  {
    title: 'Sort by total',
    do: 'click',
    target: { role: 'button', name: 'Total' },
    css: 'th:nth-child(7) button',
    shows: '#1078',
  },
  {
    title: 'Filter by text',
    do: 'fill',
    target: { role: 'textbox', name: 'Filter orders' },
    css: 'input[name="filter"]',
    value: 'hotel',
    shows: '7 orders found',
  },
  {
    title: 'Filter by status',
    do: 'select_option',
    target: { role: 'combobox', name: 'Status' },
    css: '[aria-label="Status"]',
    value: 'Paid',
    optionCss: '[role="option"]:nth-child(3)',
    shows: '2 orders found',
  },
  {
    title: 'Select a row',
    do: 'click',
    target: { role: 'checkbox', name: 'Select order 1017' },
    css: '[aria-label="Select order 1017"]',
    shows: '1 of 2 orders selected',
  },
  {
    title: "Open a row's menu",
    do: 'click',
    target: { role: 'button', name: 'Actions for order 1079' },
    css: '[aria-label="Actions for order 1079"]',
    shows: 'Copy number',
  },
  {
    title: 'Open the edit dialog',
    do: 'click',
    target: { role: 'menuitem', name: 'Edit order' },
    css: '[role="menuitem"]:first-child',
    shows: 'Edit order #1079',
  },
  {
    title: 'Change the quantity',
    do: 'fill',
    target: { role: 'spinbutton', name: 'Quantity' },
    css: 'input[name="quantity"]',
    value: '20',
    shows: '€670.70',
  },
  {
    title: 'Save the order',
    do: 'click',
    target: { role: 'button', name: 'Save changes' },
    css: '[role="dialog"] button[type="submit"]',
    shows: 'Order #1079 saved',
  },
  {
    title: 'Download the orders',
    do: 'click',
    target: { role: 'button', name: 'Export CSV' },
    css: '.page-header button',
    shows: 'orders-2025-03-14.csv',
    showsIn: 'download',
  },

  { title: 'Open the palette', do: 'press_key', css: 'body', key: 'Control+k', shows: 'Command palette' },
  {
    title: 'Search the palette',
    do: 'type_text',
    target: { role: 'combobox', name: 'Command' },
    css: '[cmdk-input]',
    text: 'create',
    shows: 'Create a product',
    shownBefore: true,
  },
  { title: 'Run the command', do: 'press_key', css: '[cmdk-input]', key: 'Enter', shows: 'New product' },

  {
    title: 'Submit the empty form',
    do: 'click',
    target: { role: 'button', name: 'Create product' },
    css: 'main button[type="submit"]',
    shows: 'Give the product a name.',
  },
  {
    title: 'Enter the name',
    do: 'fill',
    target: { role: 'textbox', name: 'Name' },
    css: 'input[name="name"]',
    value: 'Cold brew kit',
    shows: 'Cold brew kit',
    showsIn: 'field',
  },
  {
    title: 'Enter the SKU',
    do: 'fill',
    target: { role: 'textbox', name: 'SKU' },
    css: 'input[name="sku"]',
    value: 'CBK-500',
    shows: 'CBK-500',
    showsIn: 'field',
  },
  {
    title: 'Choose a category',
    do: 'select_option',
    target: { role: 'combobox', name: 'Category' },
    css: '.picker__control:has(#category)',
    value: 'Equipment',
    optionCss: '.picker__option:nth-child(3)',
    shows: 'Equipment',
  },
  {
    title: 'Choose a tag',
    do: 'select_option',
    target: { role: 'combobox', name: 'Tags' },
    css: '.picker__control:has(#tags)',
    value: 'Seasonal',
    optionCss: '.picker__option:nth-child(3)',
    shows: 'Seasonal',
  },
  {
    title: 'Enter the price',
    do: 'fill',
    target: { role: 'textbox', name: 'Price' },
    css: 'input[name="price"]',
    value: '30',
    shows: '€36.30 with VAT',
  },
  {
    title: 'Open the date picker',
    do: 'click',
    target: { role: 'button', name: 'Available from' },
    css: 'button[name="availableFrom"]',
    shows: 'March 2025',
  },
  {
    title: 'Pick a day',
    do: 'click',
    target: { role: 'button', name: 'Thursday, March 20th, 2025' },
    css: '[data-day="2025-03-20"] button',
    shows: '20 Mar 2025',
  },
  {
    title: 'Submit the form',
    do: 'click',
    target: { role: 'button', name: 'Create product' },
    css: 'main button[type="submit"]',
    shows: 'Cold brew kit was added',
  },

  link('Fulfilment', '/board', 'Drag a card'),
  {
    title: 'Drag a card',
    do: 'drag',
    target: { role: 'button', name: 'Harbor Hotel restock 24 items' },
    css: '[aria-label="To pick"] .board-card:nth-child(2)',
    to: { role: 'button', name: 'Birch Books gift sets 12 items' },
    toCss: '[aria-label="Packing"] .board-card:nth-child(2)',
    shows: 'Moved to Packing',
  },

  link('Inventory', '/inventory', 'Count what is on the shelves'),
  {
    title: 'Adjust stock, in Immutable.js',
    do: 'click',
    target: { role: 'button', name: 'Increase Sencha' },
    css: '[aria-label="Increase Sencha"]',
    shows: '1 unsaved change',
  },
  {
    title: 'Upload stock counts',
    do: 'upload_file',
    target: { text: 'Import counts' },
    css: '.page-header label',
    paths: [file('stock-count.csv')],
    shows: 'Imported 3 counts',
  },

  link('Customers', '/customers', '2,000 customers'),
  {
    title: 'Scroll the virtual list',
    do: 'scroll',
    target: { role: 'region', name: 'Customer list' },
    css: '.virtual-list',
    to: 'bottom',
    shows: 'C-2000',
  },
  {
    title: 'Search, with a debounce',
    do: 'type_text',
    target: { role: 'searchbox', name: 'Search customers' },
    css: 'input[name="search"]',
    text: 'porto',
    shows: '169 customers',
  },

  link('Quote', '/quote', 'Price an order'),
  {
    title: 'Add a line, in MobX',
    do: 'click',
    target: { role: 'button', name: 'Add Hand grinder' },
    css: '[aria-label="Add Hand grinder"]',
    shows: '€83.43',
  },

  link('Reports', '/reports', 'Revenue by day'),
  {
    title: 'Redraw the chart',
    do: 'click',
    target: { role: 'tab', name: 'Month' },
    css: '[role="tab"]:nth-child(2)',
    shows: 'in the last 30 days',
  },

  link('Receipt', '/receipt', 'The email that a customer gets'),
  {
    title: 'Type in the code editor',
    do: 'type_text',
    target: { role: 'textbox', name: 'Receipt template' },
    css: '.monaco-editor[role="code"]',
    text: 'Thank you!',
    shows: 'Unsaved changes',
  },
  {
    title: 'Save the template',
    do: 'click',
    target: { role: 'button', name: 'Save template' },
    css: '.page-header button',
    shows: 'Template saved',
  },

  link('Settings', '/settings', 'These are kept in this browser.'),
  {
    title: 'Turn on a switch, in Zustand',
    do: 'click',
    target: { role: 'switch', name: 'Compact tables' },
    css: '#compact',
    shows: 'Rows are packed tightly.',
  },
];

const OPEN_POPPER = '.el-popper[aria-hidden="false"]';

const VUE: Step[] = [
  ...SIGN_IN,

  menuItem('Invoices', 2, '80 invoices found'),
  {
    title: 'Page the table',
    do: 'click',
    target: { role: 'button', name: 'Go to next page' },
    css: '.btn-next',
    shows: 'INV-2011',
  },
  {
    title: 'Sort by total',
    do: 'click',
    target: { text: 'Total' },
    css: 'th:nth-child(5) .cell',
    shows: 'INV-2076',
  },
  {
    title: 'Filter by status',
    do: 'select_option',
    target: { role: 'combobox', name: 'Status' },
    css: '.toolbar .el-select__wrapper',
    value: 'Sent',
    optionCss: `${OPEN_POPPER} [role="option"]:nth-child(2)`,
    shows: '35 invoices found',
  },
  {
    title: 'Search, with a debounce',
    do: 'type_text',
    target: { role: 'textbox', name: 'Search invoices' },
    css: 'input[name="search"]',
    text: 'cafe',
    shows: '1 invoice found',
  },
  {
    title: 'Open the edit dialog',
    do: 'click',
    target: { role: 'button', name: 'Edit INV-2049' },
    css: '[aria-label="Edit INV-2049"]',
    shows: 'Edit invoice INV-2049',
  },
  {
    title: 'Change the amount',
    do: 'fill',
    target: { role: 'spinbutton', name: 'Net amount' },
    css: 'input[name="net"]',
    value: '1000',
    shows: '€1,090.00',
  },
  {
    title: 'Save the invoice',
    do: 'click',
    target: { role: 'button', name: 'Save invoice' },
    css: '.el-dialog__footer .el-button--primary',
    shows: 'INV-2049 saved',
  },
  {
    title: 'Download the invoices',
    do: 'click',
    target: { role: 'link', name: 'Export CSV' },
    css: 'a[download]',
    shows: 'invoices.csv',
    showsIn: 'download',
  },
  {
    title: "Open a row's menu",
    do: 'click',
    target: { role: 'button', name: 'More for INV-2049' },
    css: '[aria-label="More for INV-2049"]',
    shows: 'Mark as paid',
  },
  {
    title: 'Ask to delete',
    do: 'click',
    target: { role: 'menuitem', name: 'Delete' },
    css: `${OPEN_POPPER} [role="menuitem"]:last-child`,
    shows: 'Delete INV-2049?',
  },
  {
    title: 'Confirm',
    do: 'click',
    target: { role: 'button', name: 'Delete invoice' },
    css: '.el-message-box .el-button--primary',
    shows: 'INV-2049 deleted',
  },

  menuItem('Expenses', 3, 'Train to Ghent'),
  {
    title: 'Open the drawer',
    do: 'click',
    target: { role: 'button', name: 'New expense' },
    css: '.page-header button',
    shows: 'Record an expense',
  },
  {
    title: 'Submit the empty form',
    do: 'click',
    target: { role: 'button', name: 'Save expense' },
    css: '.el-drawer__footer .el-button--primary',
    shows: 'Say what it was for.',
  },
  {
    title: 'Enter the description',
    do: 'fill',
    target: { role: 'textbox', name: 'Description' },
    css: 'input[name="description"]',
    value: 'Airport taxi',
    shows: 'Airport taxi',
    showsIn: 'field',
  },
  {
    title: 'Choose a category',
    do: 'select_option',
    target: { role: 'combobox', name: 'Category' },
    css: '.el-drawer .el-select__wrapper',
    value: 'Travel',
    optionCss: `${OPEN_POPPER} [role="option"]:first-child`,
    shows: 'Travel',
    shownBefore: true,
  },
  {
    title: 'Enter the amount',
    do: 'fill',
    target: { role: 'textbox', name: 'Amount' },
    css: 'input[name="amount"]',
    value: '42.50',
    shows: '42.50',
    showsIn: 'field',
  },
  {
    title: 'Open the date picker',
    do: 'click',
    target: { role: 'combobox', name: 'Spent on' },
    css: 'input[name="spentOn"]',
    shows: 'March',
  },
  {
    title: 'Pick a day',
    do: 'click',
    target: { role: 'gridcell', name: '12' },
    css: '.el-date-table tr:nth-child(4) td:nth-child(4)',
    shows: '2025-03-12',
    showsIn: 'field',
  },
  {
    title: 'Upload a receipt',
    do: 'upload_file',
    target: { text: 'Attach a receipt' },
    css: '.el-upload button',
    paths: [file('taxi-receipt.txt')],
    shows: 'Uploaded taxi-receipt.txt',
  },
  {
    title: 'Submit the form',
    do: 'click',
    target: { role: 'button', name: 'Save expense' },
    css: '.el-drawer__footer .el-button--primary',
    shows: 'Expense of €42.50 recorded',
  },

  menuItem('Settings', 4, 'These are kept in this browser.'),
  {
    title: 'Change the tab',
    do: 'click',
    target: { role: 'tab', name: 'Reminders' },
    css: '#tab-reminders',
    shows: 'No reminders are sent.',
  },
  {
    title: 'Turn on a switch',
    do: 'click',
    target: { role: 'switch', name: 'Remind late payers' },
    css: '#pane-reminders .el-switch',
    shows: 'Clients are reminded after 7 days.',
  },
];

/** Each starts signed out, at the app's own address, in a viewport of 1280 by 720. */
export const JOURNEYS: Record<'react' | 'vue', Step[]> = { react: REACT, vue: VUE };
