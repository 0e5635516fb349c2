import { createRoot } from 'react-dom/client';
import { App } from './App.jsx';
import { greeting } from './greeting.js';

createRoot(document.getElementById('root')).render(<App greeting={greeting()} />);
