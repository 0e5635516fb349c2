import { FormControl, FormDescription, FormField, FormItem, FormLabel, FormMessage } from './ui/form.jsx';
import { Input } from './ui/input.jsx';

export function TextField({ name, label, description, ...props }) {
  return (
    <FormField
      name={name}
      render={({ field }) => (
        <FormItem>
          <FormLabel>{label}</FormLabel>
          <FormControl>
            <Input {...props} {...field} />
          </FormControl>
          {description && <FormDescription>{description}</FormDescription>}
          <FormMessage />
        </FormItem>
      )}
    />
  );
}
