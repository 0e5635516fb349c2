import Link from 'next/link';
import { Cart } from '../components/Cart.jsx';
import { Counter } from '../components/Counter.jsx';
import { Product } from '../components/Product.jsx';

export default async function ShopPage() {
  const products = await Promise.resolve([
    { name: 'Tea', cents: 300 },
    { name: 'Coffee', cents: 450 },
  ]);
  return (
    <main>
      <Link href="/broken">Broken</Link>
      {products.map((product) => (
        <Product key={product.name} {...product} />
      ))}
      <Counter step={1} />
      <Cart />
    </main>
  );
}
