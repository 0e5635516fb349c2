import { QueryClientProvider } from '@tanstack/react-query';
import { RouterProvider } from '@tanstack/react-router';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { Toaster } from 'sonner';
import { TooltipProvider } from './components/ui/tooltip.jsx';
import { queryClient } from './lib/queries.js';
import { router } from './router.jsx';
import { store } from './stores/redux.js';
import './styles/base.css';
import './styles/ui.css';
import './styles/pages.css';

function App() {
  return (
    <QueryClientProvider client={queryClient}>
      <Provider store={store}>
        <TooltipProvider delayDuration={200}>
          <RouterProvider router={router} />
          <Toaster richColors position="bottom-left" offset={16} style={{ '--width': '300px' }} />
        </TooltipProvider>
      </Provider>
    </QueryClientProvider>
  );
}

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <App />
  </StrictMode>,
);
