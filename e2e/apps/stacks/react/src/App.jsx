import { useEffect } from 'react';
import { Route, Routes } from 'react-router';
import { Cart } from './components/Cart';
import { Counter } from './components/Counter';
import { Product } from './components/Product';

function Shop() {
  return (
    <main>
      <Product name="Tea" cents={300} />
      <Product name="Coffee" cents={450} />
      <Counter step={1} />
      <Cart />
    </main>
  );
}

export default function App() {
  useEffect(() => {
    document.body.dataset.ready = 'true';
  }, []);
  return (
    <Routes>
      <Route path="/" element={<Shop />} />
      <Route path="/about" element={<h1>About us</h1>} />
    </Routes>
  );
}
