import { Truck } from 'lucide-react';
import { toast } from 'sonner';
import { STATUSES } from '../../components/StatusBadge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Input } from '../../components/ui/input.jsx';
import {
  Select,
  SelectContent,
  SelectItem,
  SelectTrigger,
  SelectValue,
} from '../../components/ui/select.jsx';
import { useShipOrders } from '../../hooks/useOrders.js';
import { capitalize, plural } from '../../lib/format.js';

export function OrdersToolbar({ table }) {
  const shipOrders = useShipOrders();
  const { globalFilter, columnFilters } = table.getState();
  const statusColumn = table.getColumn('status');
  const selectedIds = table.getFilteredSelectedRowModel().rows.map((row) => row.original.id);

  function resetFilters() {
    table.setGlobalFilter('');
    table.resetColumnFilters();
  }

  function ship() {
    shipOrders.mutate(selectedIds, {
      onSuccess({ shipped }) {
        table.resetRowSelection();
        toast.success(`${plural(shipped, 'order')} marked as shipped`);
      },
    });
  }

  return (
    <div className="toolbar">
      <Input
        name="filter"
        aria-label="Filter orders"
        placeholder="Filter by customer or number…"
        value={globalFilter}
        onChange={(event) => table.setGlobalFilter(event.target.value)}
      />
      <Select
        value={statusColumn.getFilterValue() ?? 'all'}
        onValueChange={(status) => statusColumn.setFilterValue(status === 'all' ? undefined : status)}
      >
        <SelectTrigger aria-label="Status">
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          <SelectItem value="all">All statuses</SelectItem>
          {STATUSES.map((status) => (
            <SelectItem key={status} value={status}>
              {capitalize(status)}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      {(globalFilter || columnFilters.length > 0) && (
        <Button variant="ghost" onClick={resetFilters}>
          Reset filters
        </Button>
      )}
      {selectedIds.length > 0 && (
        <Button variant="outline" className="push" disabled={shipOrders.isPending} onClick={ship}>
          <Truck /> Mark as shipped
        </Button>
      )}
    </div>
  );
}
