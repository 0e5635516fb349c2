import * as TooltipPrimitive from '@radix-ui/react-tooltip';
import clsx from 'clsx';

export const TooltipProvider = TooltipPrimitive.Provider;
export const Tooltip = TooltipPrimitive.Root;
export const TooltipTrigger = TooltipPrimitive.Trigger;

export function TooltipContent({ className, sideOffset = 4, ...props }) {
  return (
    <TooltipPrimitive.Portal>
      <TooltipPrimitive.Content
        sideOffset={sideOffset}
        className={clsx('floating tooltip', className)}
        {...props}
      />
    </TooltipPrimitive.Portal>
  );
}
