import { createRoot } from 'react-dom/client';
import { Collections } from './Collections.jsx';
import { Observables } from './Observables.jsx';
import { Touchy } from './Touchy.jsx';

createRoot(document.getElementById('root')).render(
  <>
    <Touchy />
    <Collections />
    <Observables />
  </>,
);
