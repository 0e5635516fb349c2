import { zodResolver } from '@hookform/resolvers/zod';
import { useMutation, useQueryClient } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { useForm, useWatch } from 'react-hook-form';
import ReactSelect from 'react-select';
import { toast } from 'sonner';
import { z } from 'zod';
import { DatePicker } from '../../components/DatePicker.jsx';
import { PageHeader } from '../../components/PageHeader.jsx';
import { TextField } from '../../components/TextField.jsx';
import { Button } from '../../components/ui/button.jsx';
import { Card } from '../../components/ui/card.jsx';
import { Form, FormControl, FormField, FormItem, FormLabel, FormMessage } from '../../components/ui/form.jsx';
import { Switch } from '../../components/ui/switch.jsx';
import { api } from '../../lib/api.js';
import { formatMoney, toCents } from '../../lib/format.js';
import { vatOn } from '../../lib/pricing.js';

const toOption = (value) => ({ value, label: value });
const CATEGORIES = ['Coffee', 'Tea', 'Equipment', 'Tableware'].map(toOption);
const TAGS = ['Organic', 'Fair trade', 'Seasonal', 'Limited', 'Gift'].map(toOption);

const schema = z.object({
  name: z.string().trim().min(2, 'Give the product a name.'),
  sku: z.string().regex(/^[A-Z]{3}-\d{3}$/, 'A SKU looks like ABC-123.'),
  price: z.coerce.number('Enter a number.').positive('The price must be above zero.').transform(toCents),
  category: z.string().min(1, 'Choose a category.'),
  tags: z.array(z.string()).max(3, 'Choose at most three tags.'),
  availableFrom: z.iso.date('Choose the first day of sale.'),
  published: z.boolean(),
});

const defaultValues = {
  name: '',
  sku: '',
  price: '',
  category: '',
  tags: [],
  availableFrom: '',
  published: true,
};

function PriceField() {
  const price = toCents(useWatch({ name: 'price' }));
  const description = price > 0 ? `${formatMoney(price + vatOn(price))} with VAT` : 'In euros, without VAT';
  return <TextField name="price" label="Price" inputMode="decimal" description={description} />;
}

export function NewProductPage() {
  const navigate = useNavigate();
  const queryClient = useQueryClient();
  const form = useForm({ resolver: zodResolver(schema), defaultValues });

  const createProduct = useMutation({
    mutationFn: (product) => api.post('/products', product),
    async onSuccess(product) {
      await queryClient.invalidateQueries({ queryKey: ['products'], refetchType: 'all' });
      toast.success(`${product.name} was added`);
      navigate({ to: '/products' });
    },
    onError: ({ field, message }) => field && form.setError(field, { message }),
  });

  return (
    <>
      <PageHeader title="New product" description="It appears in the shop on its first day of sale." />
      <Card className="narrow">
        <Form {...form}>
          <form
            className="stack"
            noValidate
            onSubmit={form.handleSubmit((product) => createProduct.mutate(product))}
          >
            <div className="form-grid">
              <TextField name="name" label="Name" autoComplete="off" />
              <TextField name="sku" label="SKU" autoComplete="off" />
              <FormField
                name="category"
                render={({ field, fieldState }) => (
                  <FormItem>
                    <FormLabel htmlFor="category">Category</FormLabel>
                    <ReactSelect
                      {...field}
                      inputId="category"
                      classNamePrefix="picker"
                      aria-invalid={fieldState.invalid}
                      options={CATEGORIES}
                      value={field.value ? toOption(field.value) : null}
                      onChange={(option) => field.onChange(option.value)}
                    />
                    <FormMessage />
                  </FormItem>
                )}
              />
              <FormField
                name="tags"
                render={({ field }) => (
                  <FormItem>
                    <FormLabel htmlFor="tags">Tags</FormLabel>
                    <ReactSelect
                      {...field}
                      isMulti
                      inputId="tags"
                      classNamePrefix="picker"
                      options={TAGS}
                      value={field.value.map(toOption)}
                      onChange={(options) => field.onChange(options.map(({ value }) => value))}
                    />
                    <FormMessage />
                  </FormItem>
                )}
              />
              <PriceField />
              <FormField
                name="availableFrom"
                render={({ field }) => (
                  <FormItem>
                    <FormLabel>Available from</FormLabel>
                    <FormControl>
                      <DatePicker {...field} />
                    </FormControl>
                    <FormMessage />
                  </FormItem>
                )}
              />
            </div>
            <FormField
              name="published"
              render={({ field }) => (
                <FormItem className="inline">
                  <FormControl>
                    <Switch checked={field.value} onCheckedChange={field.onChange} />
                  </FormControl>
                  <FormLabel>Publish in the shop</FormLabel>
                </FormItem>
              )}
            />
            <div className="row end">
              <Button variant="outline" asChild>
                <Link to="/products">Cancel</Link>
              </Button>
              <Button type="submit" disabled={createProduct.isPending}>
                Create product
              </Button>
            </div>
          </form>
        </Form>
      </Card>
    </>
  );
}
