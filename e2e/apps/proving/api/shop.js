import { contains, found, HttpError, rowCount } from './http.js';
import { RECEIPT_TEMPLATE, seedBoard, seedCustomers, seedOrders, seedProducts } from './seed.js';

const ORDERS = 100;
const customers = seedCustomers();

const orderOf = (data, id) =>
  found(
    data.orders.find((order) => order.id === Number(id)),
    `Order ${id}`,
  );

export const shop = {
  cookie: 'shop_session',
  seed: () => ({
    size: ORDERS,
    orders: seedOrders(ORDERS),
    products: seedProducts(),
    board: seedBoard(),
    template: RECEIPT_TEMPLATE,
  }),
  routes: {
    'GET /orders'({ data, query }) {
      const size = rowCount(query, ORDERS);
      if (size !== data.size) Object.assign(data, { size, orders: seedOrders(size) });
      return data.orders;
    },
    'PATCH /orders/:id'({ data, id, body }) {
      if (body.quantity > 500) throw new HttpError(422, 'Orders of over 500 items need a quote.', 'quantity');
      return Object.assign(orderOf(data, id), body);
    },
    'DELETE /orders/:id'({ data, id }) {
      return data.orders.splice(data.orders.indexOf(orderOf(data, id)), 1)[0];
    },
    'POST /shipments'({ data, body }) {
      const orders = body.ids.map((id) => orderOf(data, id));
      for (const order of orders) order.status = 'shipped';
      return { shipped: orders.length };
    },

    'GET /products': ({ data }) => data.products,
    'POST /products'({ data, body }) {
      if (data.products.some(({ sku }) => sku === body.sku)) {
        throw new HttpError(409, 'Another product has this SKU.', 'sku');
      }
      data.products.unshift({ stock: 0, ...body });
      return data.products[0];
    },
    'PUT /stock'({ data, body }) {
      for (const product of data.products) product.stock = body[product.sku] ?? product.stock;
      return data.products;
    },

    'GET /customers': ({ query }) =>
      customers.filter(({ account, name, city }) =>
        contains(`${account} ${name} ${city}`, query.get('q') ?? ''),
      ),

    'GET /board': ({ data }) => data.board,
    'PUT /board': ({ data, body }) => (data.board = body),

    'GET /template': ({ data }) => ({ text: data.template }),
    'PUT /template': ({ data, body }) => ({ text: (data.template = body.text) }),
  },
};
