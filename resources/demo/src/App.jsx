import { Cart } from './Cart.jsx';
import { COFFEES } from './catalog.js';
import { CoffeeCard } from './CoffeeCard.jsx';

export function App() {
  return (
    <div className="shop">
      <header>
        <h1>First Crack Coffee</h1>
        <p>Roasted on Monday, at your door by Thursday. Take 10% off with the code welcome10.</p>
      </header>
      <main>
        {COFFEES.map((coffee) => (
          <CoffeeCard key={coffee.id} coffee={coffee} />
        ))}
      </main>
      <Cart />
    </div>
  );
}
