import { zodResolver } from '@hookform/resolvers/zod';
import { useForm, useWatch } from 'react-hook-form';
import { toast } from 'sonner';
import { z } from 'zod';
import { STATUSES } from '../../components/StatusBadge.jsx';
import { TextField } from '../../components/TextField.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Checkbox } from '../../components/ui/checkbox.jsx';
import {
  Dialog,
  DialogClose,
  DialogContent,
  DialogDescription,
  DialogFooter,
  DialogTitle,
} from '../../components/ui/dialog.jsx';
import { Form, FormControl, FormField, FormItem, FormLabel, FormMessage } from '../../components/ui/form.jsx';
import { Textarea } from '../../components/ui/input.jsx';
import {
  Select,
  SelectContent,
  SelectItem,
  SelectTrigger,
  SelectValue,
} from '../../components/ui/select.jsx';
import { useUpdateOrder } from '../../hooks/useOrders.js';
import { capitalize, formatMoney } from '../../lib/format.js';
import { orderTotal } from '../../lib/pricing.js';

const schema = z.object({
  quantity: z.coerce.number().int('Enter a whole number.').min(1, 'An order needs at least one item.'),
  status: z.enum(STATUSES),
  express: z.boolean(),
  note: z.string().max(200, 'Keep the note under 200 characters.'),
});

function OrderForm({ order, onSaved }) {
  const updateOrder = useUpdateOrder();
  const form = useForm({
    resolver: zodResolver(schema),
    defaultValues: {
      quantity: order.quantity,
      status: order.status,
      express: order.express,
      note: order.note,
    },
  });
  const [quantity, express] = useWatch({ control: form.control, name: ['quantity', 'express'] });
  const total = orderTotal({ ...order, quantity: Number(quantity), express });

  function onSubmit(changes) {
    updateOrder.mutate(
      { id: order.id, ...changes },
      {
        onSuccess() {
          toast.success(`Order #${order.id} saved`);
          onSaved();
        },
        onError: ({ field, message }) => field && form.setError(field, { message }),
      },
    );
  }

  return (
    <Form {...form}>
      <form className="stack" noValidate onSubmit={form.handleSubmit(onSubmit)}>
        <div className="form-grid">
          <TextField name="quantity" label="Quantity" type="number" />
          <FormField
            name="status"
            render={({ field }) => (
              <FormItem>
                <FormLabel>Order status</FormLabel>
                <Select value={field.value} onValueChange={field.onChange}>
                  <FormControl>
                    <SelectTrigger>
                      <SelectValue />
                    </SelectTrigger>
                  </FormControl>
                  <SelectContent>
                    {STATUSES.map((status) => (
                      <SelectItem key={status} value={status}>
                        {capitalize(status)}
                      </SelectItem>
                    ))}
                  </SelectContent>
                </Select>
              </FormItem>
            )}
          />
        </div>
        <FormField
          name="note"
          render={({ field }) => (
            <FormItem>
              <FormLabel>Note</FormLabel>
              <FormControl>
                <Textarea {...field} />
              </FormControl>
              <FormMessage />
            </FormItem>
          )}
        />
        <FormField
          name="express"
          render={({ field }) => (
            <FormItem className="inline">
              <FormControl>
                <Checkbox checked={field.value} onCheckedChange={field.onChange} />
              </FormControl>
              <FormLabel>Express delivery</FormLabel>
            </FormItem>
          )}
        />
        <DialogFooter>
          <strong className="grow">Total {formatMoney(total)}</strong>
          <DialogClose asChild>
            <Button type="button" variant="outline">
              Cancel
            </Button>
          </DialogClose>
          <Button type="submit" disabled={updateOrder.isPending}>
            Save changes
          </Button>
        </DialogFooter>
      </form>
    </Form>
  );
}

export function EditOrderDialog({ order, open, onOpenChange }) {
  return (
    <Dialog open={open} onOpenChange={onOpenChange}>
      <DialogContent>
        <DialogTitle>Edit order #{order.id}</DialogTitle>
        <DialogDescription>
          {order.customer}, at {formatMoney(order.unitPrice)} an item.
        </DialogDescription>
        <OrderForm key={order.id} order={order} onSaved={() => onOpenChange(false)} />
      </DialogContent>
    </Dialog>
  );
}
