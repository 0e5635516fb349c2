import * as SwitchPrimitive from '@radix-ui/react-switch';
import clsx from 'clsx';

export function Switch({ className, ...props }) {
  return (
    <SwitchPrimitive.Root className={clsx('switch', className)} {...props}>
      <SwitchPrimitive.Thumb className="switch-thumb" />
    </SwitchPrimitive.Root>
  );
}
