import { Copy, Ellipsis, Pencil, Trash2 } from 'lucide-react';
import { toast } from 'sonner';
import { Button } from '../../components/ui/button.jsx';
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from '../../components/ui/dropdown-menu.jsx';
import { useDeleteOrder } from '../../hooks/useOrders.js';

export function OrderMenu({ order, onEdit }) {
  const deleteOrder = useDeleteOrder();

  function copyNumber() {
    navigator.clipboard.writeText(`#${order.id}`).then(
      () => toast('Order number copied'),
      () => toast.error('The browser did not allow copying.'),
    );
  }

  function remove() {
    toast.promise(deleteOrder.mutateAsync(order.id), {
      loading: 'Deleting…',
      success: `Order #${order.id} deleted`,
    });
  }

  return (
    <DropdownMenu>
      <DropdownMenuTrigger asChild>
        <Button variant="ghost" size="icon" aria-label={`Actions for order ${order.id}`}>
          <Ellipsis />
        </Button>
      </DropdownMenuTrigger>
      <DropdownMenuContent align="end">
        <DropdownMenuItem onSelect={() => onEdit(order)}>
          <Pencil /> Edit order
        </DropdownMenuItem>
        <DropdownMenuItem onSelect={copyNumber}>
          <Copy /> Copy number
        </DropdownMenuItem>
        <DropdownMenuSeparator />
        <DropdownMenuItem destructive onSelect={remove}>
          <Trash2 /> Delete
        </DropdownMenuItem>
      </DropdownMenuContent>
    </DropdownMenu>
  );
}
