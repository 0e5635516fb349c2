import { Slot } from '@radix-ui/react-slot';
import clsx from 'clsx';

export function Button({ className, variant = 'primary', size, asChild = false, ...props }) {
  const Component = asChild ? Slot : 'button';
  return (
    <Component
      className={clsx('button', `button-${variant}`, size && `button-${size}`, className)}
      {...props}
    />
  );
}
