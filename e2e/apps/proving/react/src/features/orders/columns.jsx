import { createColumnHelper } from '@tanstack/react-table';
import { ArrowDown, ArrowUp, ArrowUpDown } from 'lucide-react';
import { StatusBadge } from '../../components/StatusBadge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Checkbox } from '../../components/ui/checkbox.jsx';
import { dayIn, formatDay, formatMoney } from '../../lib/format.js';
import { orderTotal } from '../../lib/pricing.js';
import { OrderMenu } from './OrderMenu.jsx';

const SORT_ICONS = { asc: ArrowUp, desc: ArrowDown };

function SortButton({ column, children }) {
  const Icon = SORT_ICONS[column.getIsSorted()] ?? ArrowUpDown;
  return (
    <Button variant="ghost" className="sort-button" onClick={column.getToggleSortingHandler()}>
      {children} <Icon />
    </Button>
  );
}

const helper = createColumnHelper();

export const columns = [
  helper.display({
    id: 'select',
    header: ({ table }) => (
      <Checkbox
        aria-label="Select all"
        checked={table.getIsAllPageRowsSelected() || (table.getIsSomePageRowsSelected() && 'indeterminate')}
        onCheckedChange={(checked) => table.toggleAllPageRowsSelected(Boolean(checked))}
      />
    ),
    cell: ({ row }) => (
      <Checkbox
        aria-label={`Select order ${row.id}`}
        checked={row.getIsSelected()}
        onCheckedChange={(checked) => row.toggleSelected(Boolean(checked))}
      />
    ),
  }),
  helper.accessor('id', {
    header: ({ column }) => <SortButton column={column}>Order</SortButton>,
    cell: ({ getValue }) => <strong>#{getValue()}</strong>,
  }),
  helper.accessor('customer', {
    header: ({ column }) => <SortButton column={column}>Customer</SortButton>,
  }),
  helper.accessor('status', {
    header: 'Status',
    cell: ({ getValue }) => <StatusBadge status={getValue()} />,
    filterFn: 'equals',
    enableGlobalFilter: false,
  }),
  helper.accessor('placedAt', {
    header: ({ column }) => <SortButton column={column}>Placed</SortButton>,
    cell: ({ getValue, table }) => formatDay(dayIn(table.options.meta.timeZone, getValue())),
    enableGlobalFilter: false,
  }),
  helper.accessor('quantity', { header: 'Items', enableGlobalFilter: false, meta: { className: 'numeric' } }),
  helper.accessor(orderTotal, {
    id: 'total',
    header: ({ column }) => <SortButton column={column}>Total</SortButton>,
    cell: ({ getValue }) => formatMoney(getValue()),
    enableGlobalFilter: false,
    meta: { className: 'numeric' },
  }),
  helper.display({
    id: 'actions',
    header: () => <span className="sr-only">Actions</span>,
    cell: ({ row, table }) => <OrderMenu order={row.original} onEdit={table.options.meta.onEdit} />,
    meta: { className: 'numeric' },
  }),
];
