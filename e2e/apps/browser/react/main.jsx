import { createRoot } from 'react-dom/client';
import { App } from './App.jsx';

const query = new URLSearchParams(location.search);
createRoot(document.getElementById('root')).render(
  <App rows={Number(query.get('rows') ?? 50)} polls={query.has('poll')} server={query.get('server')} />,
);
