import * as PopoverPrimitive from '@radix-ui/react-popover';
import clsx from 'clsx';

export const Popover = PopoverPrimitive.Root;
export const PopoverTrigger = PopoverPrimitive.Trigger;

export function PopoverContent({ className, align = 'start', sideOffset = 4, ...props }) {
  return (
    <PopoverPrimitive.Portal>
      <PopoverPrimitive.Content
        align={align}
        sideOffset={sideOffset}
        className={clsx('floating popover', className)}
        {...props}
      />
    </PopoverPrimitive.Portal>
  );
}
