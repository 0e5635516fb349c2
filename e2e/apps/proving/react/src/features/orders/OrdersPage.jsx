import { useSearch } from '@tanstack/react-router';
import {
  getCoreRowModel,
  getFilteredRowModel,
  getPaginationRowModel,
  getSortedRowModel,
  useReactTable,
} from '@tanstack/react-table';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Button } from '../../components/ui/button.jsx';
import { useOrders } from '../../hooks/useOrders.js';
import { useSession } from '../../hooks/useSession.js';
import { downloadCsv } from '../../lib/csv.js';
import { orderTotal } from '../../lib/pricing.js';
import { columns } from './columns.jsx';
import { EditOrderDialog } from './EditOrderDialog.jsx';
import { OrdersTable } from './OrdersTable.jsx';
import { OrdersToolbar } from './OrdersToolbar.jsx';
import { ALL_ROWS, Pagination } from './Pagination.jsx';

export function OrdersPage() {
  const orders = useOrders();
  const { timeZone, today } = useSession();
  const { size = 10 } = useSearch({ strict: false });
  const [sorting, setSorting] = useState([]);
  const [globalFilter, setGlobalFilter] = useState('');
  const [columnFilters, setColumnFilters] = useState([]);
  const [rowSelection, setRowSelection] = useState({});
  const [editedOrder, setEditedOrder] = useState(null);
  const [dialogOpen, setDialogOpen] = useState(false);

  function editOrder(order) {
    setEditedOrder(order);
    setDialogOpen(true);
  }

  const table = useReactTable({
    data: orders,
    columns,
    state: { sorting, globalFilter, columnFilters, rowSelection },
    initialState: { pagination: { pageSize: size === 'all' ? ALL_ROWS : size } },
    meta: { timeZone, onEdit: editOrder },
    getRowId: (order) => String(order.id),
    onSortingChange: setSorting,
    onGlobalFilterChange: setGlobalFilter,
    onColumnFiltersChange: setColumnFilters,
    onRowSelectionChange: setRowSelection,
    getCoreRowModel: getCoreRowModel(),
    getFilteredRowModel: getFilteredRowModel(),
    getSortedRowModel: getSortedRowModel(),
    getPaginationRowModel: getPaginationRowModel(),
  });

  function exportOrders() {
    const rows = table
      .getPrePaginationRowModel()
      .rows.map(({ original: order }) => [
        order.id,
        order.customer,
        order.status,
        (orderTotal(order) / 100).toFixed(2),
      ]);
    downloadCsv(`orders-${today}.csv`, [['Order', 'Customer', 'Status', 'Total'], ...rows]);
  }

  return (
    <>
      <PageHeader title="Orders" description="Everything that was ordered, newest first.">
        <Button variant="outline" onClick={exportOrders}>
          <Download /> Export CSV
        </Button>
      </PageHeader>
      <OrdersToolbar table={table} />
      <OrdersTable table={table} />
      <Pagination table={table} />
      {editedOrder && <EditOrderDialog order={editedOrder} open={dialogOpen} onOpenChange={setDialogOpen} />}
    </>
  );
}
