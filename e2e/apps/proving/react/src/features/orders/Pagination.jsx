import { ChevronLeft, ChevronRight } from 'lucide-react';
import { Button } from '../../components/ui/button.jsx';
import {
  Select,
  SelectContent,
  SelectItem,
  SelectTrigger,
  SelectValue,
} from '../../components/ui/select.jsx';
import { plural } from '../../lib/format.js';

export const ALL_ROWS = Number.MAX_SAFE_INTEGER;

export function Pagination({ table }) {
  const { pageIndex, pageSize } = table.getState().pagination;
  const selected = table.getFilteredSelectedRowModel().rows.length;
  const orders = plural(table.getFilteredRowModel().rows.length, 'order');

  return (
    <div className="pagination">
      <span className="muted grow">
        {selected > 0 ? `${selected} of ${orders} selected` : `${orders} found`}
      </span>
      <Select value={String(pageSize)} onValueChange={(size) => table.setPageSize(Number(size))}>
        <SelectTrigger aria-label="Rows per page">
          <SelectValue />
        </SelectTrigger>
        <SelectContent>
          {[10, 25, 50, ALL_ROWS].map((size) => (
            <SelectItem key={size} value={String(size)}>
              {size === ALL_ROWS ? 'All rows' : `${size} rows`}
            </SelectItem>
          ))}
        </SelectContent>
      </Select>
      <span>
        Page {pageIndex + 1} of {Math.max(1, table.getPageCount())}
      </span>
      <Button
        variant="outline"
        size="icon"
        aria-label="Previous page"
        disabled={!table.getCanPreviousPage()}
        onClick={() => table.previousPage()}
      >
        <ChevronLeft />
      </Button>
      <Button
        variant="outline"
        size="icon"
        aria-label="Next page"
        disabled={!table.getCanNextPage()}
        onClick={() => table.nextPage()}
      >
        <ChevronRight />
      </Button>
    </div>
  );
}
