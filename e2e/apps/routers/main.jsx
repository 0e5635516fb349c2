import { createRootRoute, createRoute, createRouter, RouterProvider } from '@tanstack/react-router';
import { lazy } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter, createBrowserRouter, HashRouter, Route, Routes } from 'react-router';
import { RouterProvider as DataRouter } from 'react-router/dom';

const options = new URLSearchParams(location.search);
const load = () => new Promise((resolve) => setTimeout(resolve, options.get('slow'), null));
const Slow = lazy(() => load().then(() => ({ default: () => <h1>Slow</h1> })));

const routes = (
  <Routes>
    <Route path="/" element={<h1>Start</h1>} />
    <Route path="/about" element={<h1>About</h1>} />
    {options.has('slow') && <Route path="/slow" element={<Slow />} />}
  </Routes>
);

function tanStack() {
  const root = createRootRoute();
  const page = (path, title) =>
    createRoute({ getParentRoute: () => root, path, component: () => <h1>{title}</h1> });
  const routeTree = root.addChildren([page('/', 'Start'), page('/about', 'About')]);
  return <RouterProvider router={createRouter({ routeTree })} />;
}

function data() {
  const pages = [
    { path: '/', element: <h1>Start</h1> },
    { path: '/slow', loader: load, element: <h1>Slow</h1> },
  ];
  return <DataRouter router={createBrowserRouter(pages)} />;
}

const APPS = {
  data,
  browser: () => <BrowserRouter>{routes}</BrowserRouter>,
  hash: () => <HashRouter>{routes}</HashRouter>,
  tanstack: tanStack,
};

createRoot(document.getElementById('root')).render(APPS[options.get('router')]());
