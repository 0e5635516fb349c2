import clsx from 'clsx';

export function Input({ className, ...props }) {
  return <input className={clsx('input', className)} {...props} />;
}

export function Textarea({ className, ...props }) {
  return <textarea className={clsx('input textarea', className)} {...props} />;
}
