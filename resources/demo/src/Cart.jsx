import { useState } from 'react';
import { useCart } from './cart-store.js';
import { discountFor, formatPrice, isCoupon, subtotalOf } from './pricing.js';

export function Cart() {
  const lines = useCart((cart) => cart.lines);
  const remove = useCart((cart) => cart.remove);
  const [code, setCode] = useState('welcome10');
  const [percentOff, setPercentOff] = useState(0);
  const [problem, setProblem] = useState('');
  const subtotal = subtotalOf(lines);
  const discount = Math.round((subtotal * percentOff) / 100);

  function applyCode(event) {
    event.preventDefault();
    setProblem(isCoupon(code) ? '' : 'That code is not one of ours.');
    setPercentOff(isCoupon(code) ? discountFor(code) : 0);
  }

  return (
    <aside className="cart" aria-label="Your order">
      <h2>Your order</h2>
      {lines.length === 0 && <p>Nothing here yet.</p>}
      {lines.map(({ coffee, bags }) => (
        <div className="line" key={coffee.id}>
          <span>
            {bags} × {coffee.name}
          </span>
          <span>{formatPrice(coffee.cents * bags)}</span>
          <button className="quiet" aria-label={`Remove ${coffee.name}`} onClick={() => remove(coffee.id)}>
            ×
          </button>
        </div>
      ))}
      <form onSubmit={applyCode}>
        <input aria-label="Coupon code" value={code} onChange={(event) => setCode(event.target.value)} />
        <button>Apply code</button>
      </form>
      {problem && <p role="alert">{problem}</p>}
      {percentOff > 0 && (
        <div className="line saving">
          <span>{percentOff}% off</span>
          <span>−{formatPrice(discount)}</span>
        </div>
      )}
      <div className="line total">
        <span>Total</span>
        <output aria-label="Total">{formatPrice(subtotal - discount)}</output>
      </div>
    </aside>
  );
}
