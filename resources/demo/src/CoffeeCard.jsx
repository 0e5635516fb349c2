import { useCart } from './cart-store.js';
import { formatPrice } from './pricing.js';

export function CoffeeCard({ coffee }) {
  const add = useCart((cart) => cart.add);

  return (
    <article className="coffee" style={{ '--hue': coffee.hue }}>
      <div className="shelf">
        <div className="bag">{coffee.origin}</div>
      </div>
      <h2>{coffee.name}</h2>
      <p>{coffee.notes}</p>
      <footer>
        <b>{formatPrice(coffee.cents)}</b>
        <button aria-label={`Add ${coffee.name}`} onClick={() => add(coffee)}>
          Add
        </button>
      </footer>
    </article>
  );
}
