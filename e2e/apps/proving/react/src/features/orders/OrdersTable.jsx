import { flexRender } from '@tanstack/react-table';
import { Table, TableCell, TableHead, TableRow } from '../../components/ui/table.jsx';

const ARIA_SORT = { asc: 'ascending', desc: 'descending' };

export function OrdersTable({ table }) {
  const { rows } = table.getRowModel();
  return (
    <Table aria-label="Orders">
      <thead>
        {table.getHeaderGroups().map((group) => (
          <TableRow key={group.id}>
            {group.headers.map(({ id, column, getContext }) => (
              <TableHead
                key={id}
                className={column.columnDef.meta?.className}
                aria-sort={ARIA_SORT[column.getIsSorted()]}
              >
                {flexRender(column.columnDef.header, getContext())}
              </TableHead>
            ))}
          </TableRow>
        ))}
      </thead>
      <tbody>
        {rows.map((row) => (
          <TableRow key={row.id} data-state={row.getIsSelected() ? 'selected' : undefined}>
            {row.getVisibleCells().map((cell) => (
              <TableCell key={cell.id} className={cell.column.columnDef.meta?.className}>
                {flexRender(cell.column.columnDef.cell, cell.getContext())}
              </TableCell>
            ))}
          </TableRow>
        ))}
        {rows.length === 0 && (
          <TableRow>
            <TableCell colSpan={table.getAllColumns().length} className="empty">
              No orders match.
            </TableCell>
          </TableRow>
        )}
      </tbody>
    </Table>
  );
}
