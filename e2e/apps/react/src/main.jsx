import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Provider } from 'react-redux';
import { createBrowserRouter, RouterProvider } from 'react-router';
import { App, Aside, Home, Product } from './App.jsx';
import { queryClient, store } from './stores.js';

const children = [
  { index: true, Component: Home },
  { path: 'products/:id', Component: Product },
];

createRoot(document.getElementById('root')).render(
  <StrictMode>
    <Provider store={store}>
      <QueryClientProvider client={queryClient}>
        <RouterProvider router={createBrowserRouter([{ path: '/', Component: App, children }])} />
      </QueryClientProvider>
    </Provider>
  </StrictMode>,
);
createRoot(document.getElementById('aside')).render(<Aside />);
