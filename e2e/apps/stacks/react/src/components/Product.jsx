import { useCart } from '../lib/cart';
import { format } from '../lib/pricing';

export function Product({ name, cents }) {
  const add = useCart((cart) => cart.add);
  return (
    <>
      <p>
        {name} {format(cents)}
      </p>
      <button onClick={() => add({ name, cents })}>Add {name}</button>
    </>
  );
}
