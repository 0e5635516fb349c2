export const TODAY = '2025-03-14';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;
const NOON = Date.parse(`${TODAY}T12:00:00Z`);

const PLACES = [
  'Alder',
  'Birch',
  'Cedar',
  'Dune',
  'Elm',
  'Fjord',
  'Granite',
  'Harbor',
  'Iris',
  'Juniper',
  'Kestrel',
  'Lantern',
  'Meadow',
  'Nettle',
  'Orchard',
  'Pebble',
  'Quarry',
  'Ridge',
  'Summit',
  'Tundra',
];
const TRADES = [
  'Bakery',
  'Books',
  'Cafe',
  'Cycles',
  'Dental',
  'Hotel',
  'Kitchen',
  'Labs',
  'Market',
  'Studio',
];
const CITIES = [
  'Antwerp',
  'Bergen',
  'Cork',
  'Dresden',
  'Ghent',
  'Leeds',
  'Lyon',
  'Porto',
  'Turin',
  'Utrecht',
  'Vienna',
];

/** Park and Miller's generator, so that every session gets the same data. */
function generator(seed) {
  const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
  return { below, pick: (list) => list[below(list.length)] };
}

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const company = ({ pick }) => `${pick(PLACES)} ${pick(TRADES)}`;
const dayOf = (time) => new Date(time).toISOString().slice(0, 10);

export function seedOrders(count) {
  const random = generator(11);
  return times(count, (index) => ({
    id: 1001 + index,
    customer: company(random),
    status: random.pick(['pending', 'paid', 'paid', 'shipped', 'shipped', 'refunded']),
    quantity: 1 + random.below(12),
    unitPrice: 450 + random.below(90) * 55,
    placedAt: new Date(NOON - index * 7 * HOUR - random.below(360) * 60_000).toISOString(),
    express: random.below(5) === 0,
    note: '',
  }));
}

export function seedCustomers() {
  const random = generator(23);
  return times(2000, (index) => ({
    id: index + 1,
    account: `C-${String(index + 1).padStart(4, '0')}`,
    name: company(random),
    city: random.pick(CITIES),
    spent: 2000 + random.below(900_000),
  }));
}

export function seedProducts() {
  return [
    ['ESP-100', 'Espresso blend', 'Coffee', 1850, 140],
    ['FIL-110', 'Filter roast', 'Coffee', 1600, 85],
    ['DEC-120', 'Decaf blend', 'Coffee', 1725, 9],
    ['SEN-200', 'Sencha', 'Tea', 990, 42],
    ['ROO-210', 'Rooibos', 'Tea', 780, 6],
    ['GRI-300', 'Hand grinder', 'Equipment', 6400, 18],
    ['KET-310', 'Gooseneck kettle', 'Equipment', 8900, 4],
    ['MUG-400', 'Stoneware mug', 'Tableware', 1400, 230],
  ].map(([sku, name, category, price, stock]) => ({
    sku,
    name,
    category,
    price,
    stock,
    tags: [],
    availableFrom: '2025-01-06',
    published: true,
  }));
}

export function seedBoard() {
  const card = (id, title, items) => ({ id: `card-${id}`, title, items });
  return [
    {
      id: 'pick',
      title: 'To pick',
      cards: [
        card(1, 'Harbor Hotel restock', 24),
        card(2, 'Elm Cafe sample box', 3),
        card(3, 'Summit Labs subscription', 6),
      ],
    },
    {
      id: 'pack',
      title: 'Packing',
      cards: [card(4, 'Birch Books gift sets', 12), card(5, 'Dune Market pallet', 80)],
    },
    { id: 'ship', title: 'Ready to ship', cards: [card(6, 'Iris Studio mugs', 8)] },
  ];
}

export const RECEIPT_TEMPLATE = `# Receipt {{number}}

Dear {{customer}},

We have received your payment of {{total}}.
`;

export function seedInvoices(count) {
  const random = generator(37);
  return times(count, (index) => {
    const issued = NOON - index * DAY;
    return {
      id: index + 1,
      number: `INV-${2001 + index}`,
      client: company(random),
      status: random.pick(['draft', 'sent', 'sent', 'paid', 'paid']),
      net: 12_000 + random.below(1900) * 250,
      taxRate: random.pick([9, 21, 21]),
      issuedOn: dayOf(issued),
      dueOn: dayOf(issued + 30 * DAY),
    };
  });
}

export function seedExpenses() {
  return [
    ['Train to Ghent', 'Travel', 4860, '2025-03-10', true],
    ['Design software', 'Software', 5900, '2025-03-03', false],
    ['Client lunch', 'Meals', 8725, '2025-02-26', true],
    ['Printer paper', 'Office', 1899, '2025-02-18', false],
  ].map(([description, category, amount, spentOn, billable], index) => ({
    id: index + 1,
    description,
    category,
    amount,
    spentOn,
    billable,
    receipt: null,
  }));
}
