import clsx from 'clsx';

export function Badge({ className, tone = 'neutral', ...props }) {
  return <span className={clsx('badge', `badge-${tone}`, className)} {...props} />;
}
