import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, useState } from 'react';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Input } from '../../components/ui/input.jsx';
import { useCustomerSearch } from '../../hooks/useCustomerSearch.js';
import { formatMoney, plural } from '../../lib/format.js';

function CustomerRow({ customer, style }) {
  return (
    <li style={style}>
      <span className="muted">{customer.account}</span>
      <strong className="grow">{customer.name}</strong>
      <span className="muted">{customer.city}</span>
      <span className="amount">{formatMoney(customer.spent)}</span>
    </li>
  );
}

function CustomerList({ customers }) {
  const scrollRef = useRef(null);
  const virtualizer = useVirtualizer({
    count: customers.length,
    getScrollElement: () => scrollRef.current,
    estimateSize: () => 44,
    overscan: 5,
  });

  return (
    <div ref={scrollRef} className="virtual-list" role="region" aria-label="Customer list" tabIndex={0}>
      <ul className="list" style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, size, start }) => (
          <CustomerRow
            key={customers[index].id}
            customer={customers[index]}
            style={{ height: size, transform: `translateY(${start}px)` }}
          />
        ))}
      </ul>
    </div>
  );
}

export function CustomersPage() {
  const [search, setSearch] = useState('');
  const { customers, error } = useCustomerSearch(search);

  return (
    <>
      <PageHeader title="Customers" description="Trade accounts, and what each has spent." />
      <div className="toolbar">
        <Input
          type="search"
          name="search"
          aria-label="Search customers"
          placeholder="Search by name, account or city…"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <span className="muted push" role="status">
          {customers ? plural(customers.length, 'customer') : 'Loading…'}
        </span>
      </div>
      {error && (
        <p className="form-message" role="alert">
          {error.message}
        </p>
      )}
      {customers && <CustomerList customers={customers} />}
    </>
  );
}
