import clsx from 'clsx';

export function Table({ className, ...props }) {
  return (
    <div className="table-container">
      <table className={clsx('table', className)} {...props} />
    </div>
  );
}

export function TableRow({ className, ...props }) {
  return <tr className={clsx('table-row', className)} {...props} />;
}

export function TableHead({ className, ...props }) {
  return <th scope="col" className={clsx('table-head', className)} {...props} />;
}

export function TableCell({ className, ...props }) {
  return <td className={clsx('table-cell', className)} {...props} />;
}
