import { useMutation, useQueryClient, useSuspenseQuery } from '@tanstack/react-query';
import { Minus, Plus, Undo2, Upload } from 'lucide-react';
import { memo, useEffect } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { toast } from 'sonner';
import { PageHeader } from '../../components/PageHeader.jsx';
import { Badge } from '../../components/ui/badge.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Checkbox } from '../../components/ui/checkbox.jsx';
import { Table, TableCell, TableHead, TableRow } from '../../components/ui/table.jsx';
import { api } from '../../lib/api.js';
import { parseStockCounts } from '../../lib/csv.js';
import { plural } from '../../lib/format.js';
import { productsQuery } from '../../lib/queries.js';
import {
  adjustmentUndone,
  countsImported,
  LOW_STOCK,
  productsLoaded,
  selectHistory,
  selectItems,
  selectWatched,
  stockAdjusted,
  stockSaved,
  watchToggled,
} from '../../stores/inventory.js';

const StockRow = memo(function StockRow({ item }) {
  const dispatch = useDispatch();
  const watched = useSelector((state) => selectWatched(state).has(item.sku));
  return (
    <TableRow>
      <TableCell>
        <Checkbox
          aria-label={`Watch ${item.name}`}
          checked={watched}
          onCheckedChange={() => dispatch(watchToggled(item.sku))}
        />
      </TableCell>
      <TableCell className="muted">{item.sku}</TableCell>
      <TableCell>
        {item.name} {item.stock < LOW_STOCK && <Badge tone="warning">Low</Badge>}
      </TableCell>
      <TableCell className="numeric">{item.stock}</TableCell>
      <TableCell className="numeric">
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Decrease ${item.name}`}
          disabled={item.stock === 0}
          onClick={() => dispatch(stockAdjusted(item.sku, -1))}
        >
          <Minus />
        </Button>
        <Button
          variant="ghost"
          size="icon"
          aria-label={`Increase ${item.name}`}
          onClick={() => dispatch(stockAdjusted(item.sku, 1))}
        >
          <Plus />
        </Button>
      </TableCell>
    </TableRow>
  );
});

function ImportButton() {
  const dispatch = useDispatch();

  async function handleChange({ target: input }) {
    const [file] = input.files;
    if (!file) return;
    try {
      const counts = parseStockCounts(await file.text());
      dispatch(countsImported(counts));
      toast.success(`Imported ${plural(counts.length, 'count')} from ${file.name}`);
    } catch (error) {
      toast.error(error.message);
    } finally {
      input.value = '';
    }
  }

  return (
    <Button variant="outline" asChild>
      <label>
        <Upload /> Import counts
        <input type="file" name="counts" accept=".csv" hidden onChange={handleChange} />
      </label>
    </Button>
  );
}

export function InventoryPage() {
  const dispatch = useDispatch();
  const queryClient = useQueryClient();
  const { data: products } = useSuspenseQuery(productsQuery);
  const items = useSelector(selectItems);
  const watched = useSelector(selectWatched);
  const history = useSelector(selectHistory);

  useEffect(() => {
    dispatch(productsLoaded(products));
  }, [dispatch, products]);

  const saveStock = useMutation({
    mutationFn: () => api.put('/stock', items.map((item) => item.stock).toObject()),
    onSuccess(saved) {
      dispatch(stockSaved());
      queryClient.setQueryData(productsQuery.queryKey, saved);
      toast.success('Stock levels saved');
    },
  });

  return (
    <>
      <PageHeader title="Inventory" description="Count what is on the shelves, then save.">
        <ImportButton />
        <Button disabled={history.isEmpty() || saveStock.isPending} onClick={() => saveStock.mutate()}>
          Save stock
        </Button>
      </PageHeader>
      <div className="toolbar">
        <span className="muted">
          {history.isEmpty() ? 'No unsaved changes' : plural(history.size, 'unsaved change')}
        </span>
        <Button variant="ghost" disabled={history.isEmpty()} onClick={() => dispatch(adjustmentUndone())}>
          <Undo2 /> Undo
        </Button>
        <span className="muted push">Watching {plural(watched.size, 'product')}</span>
      </div>
      <Table aria-label="Stock">
        <thead>
          <TableRow>
            <TableHead>Watch</TableHead>
            <TableHead>SKU</TableHead>
            <TableHead>Product</TableHead>
            <TableHead className="numeric">In stock</TableHead>
            <TableHead className="numeric">Adjust</TableHead>
          </TableRow>
        </thead>
        <tbody>
          {items
            .toList()
            .sortBy((item) => item.name)
            .map((item) => <StockRow key={item.sku} item={item} />)
            .toArray()}
        </tbody>
      </Table>
    </>
  );
}
