import clsx from 'clsx';

export function Card({ className, ...props }) {
  return <div className={clsx('card', className)} {...props} />;
}

export function CardTitle({ className, ...props }) {
  return <h2 className={clsx('card-title', className)} {...props} />;
}
