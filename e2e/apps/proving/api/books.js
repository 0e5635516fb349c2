import { Attachment, contains, found, HttpError, rowCount } from './http.js';
import { seedExpenses, seedInvoices, TODAY } from './seed.js';

const INVOICES = 80;

const invoiceOf = (data, id) =>
  found(
    data.invoices.find((invoice) => invoice.id === Number(id)),
    `Invoice ${id}`,
  );
const gross = ({ net, taxRate }) => Math.round(net * (1 + taxRate / 100));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

function matching(data, query) {
  const status = query.get('status');
  const invoices = data.invoices.filter(
    (invoice) =>
      (!status || invoice.status === status) &&
      contains(`${invoice.number} ${invoice.client}`, query.get('q') ?? ''),
  );
  const sort = query.get('sort');
  if (!sort) return invoices;
  const direction = query.get('order') === 'descending' ? -1 : 1;
  const key = sort === 'total' ? gross : (invoice) => invoice[sort];
  return invoices.sort((a, b) => direction * (key(a) < key(b) ? -1 : Number(key(a) > key(b))));
}

export const books = {
  cookie: 'books_session',
  seed: () => ({ size: INVOICES, invoices: seedInvoices(INVOICES), expenses: seedExpenses() }),
  routes: {
    'GET /summary'({ data }) {
      const sent = data.invoices.filter(({ status }) => status === 'sent');
      return {
        paid: sum(data.invoices.filter(({ status }) => status === 'paid').map(gross)),
        outstanding: sum(sent.map(gross)),
        overdue: sent.filter(({ dueOn }) => dueOn < TODAY),
        spent: sum(data.expenses.map(({ amount }) => amount)),
      };
    },

    'GET /invoices'({ data, query }) {
      const size = rowCount(query, INVOICES);
      if (size !== data.size) Object.assign(data, { size, invoices: seedInvoices(size) });
      const invoices = matching(data, query);
      const pageSize = Number(query.get('size') ?? 10);
      const start = (Number(query.get('page') ?? 1) - 1) * pageSize;
      return { total: invoices.length, items: invoices.slice(start, start + pageSize) };
    },
    'GET /invoices.csv': ({ data, query }) =>
      new Attachment('invoices.csv', [
        ['Number', 'Client', 'Status', 'Due', 'Total'],
        ...matching(data, query).map((invoice) => [
          invoice.number,
          invoice.client,
          invoice.status,
          invoice.dueOn,
          (gross(invoice) / 100).toFixed(2),
        ]),
      ]),
    'PATCH /invoices/:id': ({ data, id, body }) => Object.assign(invoiceOf(data, id), body),
    'DELETE /invoices/:id'({ data, id }) {
      const invoice = invoiceOf(data, id);
      if (invoice.status === 'paid') throw new HttpError(409, 'A paid invoice cannot be deleted.');
      return data.invoices.splice(data.invoices.indexOf(invoice), 1)[0];
    },

    'GET /expenses': ({ data }) => data.expenses,
    'POST /expenses'({ data, body }) {
      data.expenses.unshift({ ...body, id: data.expenses.length + 1 });
      return data.expenses[0];
    },
    'POST /receipts'({ body }) {
      const { name, size } = found(body.get('file'), 'The file');
      return { name, size };
    },
  },
};
