import * as MenuPrimitive from '@radix-ui/react-dropdown-menu';
import clsx from 'clsx';

export const DropdownMenu = MenuPrimitive.Root;
export const DropdownMenuTrigger = MenuPrimitive.Trigger;

export function DropdownMenuContent({ className, sideOffset = 4, ...props }) {
  return (
    <MenuPrimitive.Portal>
      <MenuPrimitive.Content
        sideOffset={sideOffset}
        className={clsx('floating menu', className)}
        {...props}
      />
    </MenuPrimitive.Portal>
  );
}

export function DropdownMenuItem({ className, destructive, ...props }) {
  return (
    <MenuPrimitive.Item
      className={clsx('menu-item', destructive && 'menu-item-destructive', className)}
      {...props}
    />
  );
}

export function DropdownMenuSeparator(props) {
  return <MenuPrimitive.Separator className="menu-separator" {...props} />;
}
