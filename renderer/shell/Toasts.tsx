import { X } from 'lucide-react';
import { IconButton } from '../ui/Button.tsx';
import { Notice } from '../ui/labels.tsx';
import { dismissToast, useToasts } from '../ui/toasts.ts';

export function Toasts() {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts stack" role="status" aria-label="Messages">
      {toasts.map(({ id, tone, text }) => (
        <Notice
          key={id}
          tone={tone}
          actions={<IconButton icon={X} label="Dismiss" onClick={() => dismissToast(id)} />}
        >
          {text}
        </Notice>
      ))}
    </div>
  );
}
