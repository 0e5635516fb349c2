import * as CheckboxPrimitive from '@radix-ui/react-checkbox';
import clsx from 'clsx';
import { Check, Minus } from 'lucide-react';

export function Checkbox({ className, ...props }) {
  return (
    <CheckboxPrimitive.Root className={clsx('checkbox', className)} {...props}>
      <CheckboxPrimitive.Indicator className="checkbox-indicator">
        {props.checked === 'indeterminate' ? <Minus /> : <Check />}
      </CheckboxPrimitive.Indicator>
    </CheckboxPrimitive.Root>
  );
}
