import { useEffect } from 'react';

export function PageHeader({ title, description, children }) {
  useEffect(() => {
    document.title = `${title} · Roastery`;
  }, [title]);

  return (
    <div className="page-header">
      <div>
        <h1>{title}</h1>
        <p className="muted">{description}</p>
      </div>
      <div className="row">{children}</div>
    </div>
  );
}
