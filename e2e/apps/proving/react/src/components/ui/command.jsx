import { Command as CommandPrimitive } from 'cmdk';
import { Search } from 'lucide-react';
import { Dialog, DialogContent, DialogDescription, DialogTitle } from './dialog.jsx';

export function CommandDialog({ title, description, children, ...props }) {
  return (
    <Dialog {...props}>
      <DialogContent className="command">
        <DialogTitle className="sr-only">{title}</DialogTitle>
        <DialogDescription className="sr-only">{description}</DialogDescription>
        <CommandPrimitive label="Command">{children}</CommandPrimitive>
      </DialogContent>
    </Dialog>
  );
}

export function CommandInput(props) {
  return (
    <div className="command-input">
      <Search />
      <CommandPrimitive.Input {...props} />
    </div>
  );
}

export function CommandList(props) {
  return <CommandPrimitive.List className="command-list" {...props} />;
}

export function CommandEmpty(props) {
  return <CommandPrimitive.Empty className="empty" {...props} />;
}

export function CommandGroup(props) {
  return <CommandPrimitive.Group className="command-group" {...props} />;
}

export function CommandItem(props) {
  return <CommandPrimitive.Item className="menu-item" {...props} />;
}
