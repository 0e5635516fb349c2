import { useCart } from '../lib/cart';
import { format, total } from '../lib/pricing';

export function Cart() {
  const items = useCart((cart) => cart.items);
  return <p id="total">{format(total(items))}</p>;
}
