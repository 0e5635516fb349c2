import { Excalidraw } from '@excalidraw/excalidraw';
import '@excalidraw/excalidraw/index.css';
import { createRoot } from 'react-dom/client';

// Its fonts would otherwise come from a CDN.
window.EXCALIDRAW_ASSET_PATH = '/';

createRoot(document.getElementById('root')).render(<Excalidraw />);
