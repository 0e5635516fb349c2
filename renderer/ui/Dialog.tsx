import { X } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { create } from 'zustand';
import { IconButton } from './Button.tsx';

const useOpenDialogs = create(() => ({ count: 0 }));

/** Whether a dialog is open. A tab's native view would cover it, so the tab must hide meanwhile. */
export function useOverlayOpen(): boolean {
  return useOpenDialogs(({ count }) => count > 0);
}

interface DialogProps {
  label: string;
  wide?: boolean;
  /** For a dialog with text that a stray click must not discard. */
  keepsOnClickOutside?: boolean;
  onClose: () => void;
  children: ReactNode;
}

/** A modal that is open while it is mounted. Escape, or a click outside, closes it. */
export function Dialog({ label, wide, keepsOnClickOutside, onClose, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    dialog.current?.showModal();
    // React's `autoFocus` acts while the dialog is still closed.
    dialog.current?.querySelector<HTMLElement>('[data-autofocus]')?.focus();
    useOpenDialogs.setState(({ count }) => ({ count: count + 1 }));
    return () => {
      useOpenDialogs.setState(({ count }) => ({ count: count - 1 }));
      if (opener instanceof HTMLElement && document.activeElement === document.body) opener.focus();
    };
  }, []);

  return (
    <dialog
      ref={dialog}
      className={wide ? 'wide' : undefined}
      aria-label={label}
      closedby={keepsOnClickOutside ? 'closerequest' : 'any'}
      onClose={onClose}
    >
      {children}
    </dialog>
  );
}

export function DialogHeader({ title, onClose }: { title: string; onClose: () => void }) {
  return (
    <header className="toolbar">
      <h2 className="truncate grow">{title}</h2>
      <IconButton icon={X} label="Close" onClick={onClose} />
    </header>
  );
}
