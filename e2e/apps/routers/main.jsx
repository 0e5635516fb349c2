import { createRootRoute, createRoute, createRouter, RouterProvider } from '@tanstack/react-router';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, HashRouter, Route, Routes } from 'react-router';

const routes = (
  <Routes>
    <Route path="/" element={<h1>Start</h1>} />
    <Route path="/about" element={<h1>About</h1>} />
  </Routes>
);

function tanStack() {
  const root = createRootRoute();
  const page = (path, title) =>
    createRoute({ getParentRoute: () => root, path, component: () => <h1>{title}</h1> });
  const routeTree = root.addChildren([page('/', 'Start'), page('/about', 'About')]);
  return <RouterProvider router={createRouter({ routeTree })} />;
}

const APPS = {
  browser: () => <BrowserRouter>{routes}</BrowserRouter>,
  hash: () => <HashRouter>{routes}</HashRouter>,
  tanstack: tanStack,
};

createRoot(document.getElementById('root')).render(
  APPS[new URLSearchParams(location.search).get('router')](),
);
