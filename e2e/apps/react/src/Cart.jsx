import { Component, memo, useContext, useEffect, useMemo, useReducer, useRef, useState } from 'react';
import { ThemeContext } from './stores.js';

function useToggle(initial) {
  const [on, setOn] = useState(initial);
  return [on, () => setOn(!on)];
}

export function Cart({ title }) {
  const [count, setCount] = useState(1);
  const [coupon, dispatch] = useReducer((state, code) => ({ ...state, code }), { code: '', percent: 10 });
  const [open, toggleOpen] = useToggle(false);
  const [gift] = useToggle(true);
  const field = useRef(null);
  const { theme } = useContext(ThemeContext);
  const total = useMemo(() => count * 5, [count]);
  const addOne = () => setCount(count + 1);

  return (
    <section id="cart" className={theme}>
      <h2>{title}</h2>
      <p id="summary">{`${count} for ${total}, ${coupon.percent}% off with "${coupon.code}", gift ${gift}`}</p>
      <button id="add" onClick={addOne}>
        Add one
      </button>
      <button id="toggle" onClick={toggleOpen}>
        Details
      </button>
      <input id="code" ref={field} value={coupon.code} onChange={({ target }) => dispatch(target.value)} />
      <Badge count={count} />
      <Help onClose={() => toggleOpen()} />
      {open && <Details />}
    </section>
  );
}

const Badge = memo(function Badge({ count }) {
  return <b id="badge">{count} in the cart</b>;
});

const Help = memo(function Help({ onClose }) {
  return <i onClick={onClose}>Help</i>;
});

function Details() {
  return <p>Free delivery</p>;
}

export class Clock extends Component {
  state = { ticks: 0 };

  advance(by) {
    this.setState({ ticks: this.state.ticks + by });
    return 'advanced';
  }

  render() {
    return <time>{this.state.ticks} ticks</time>;
  }
}

export function Capped() {
  const [level, setLevel] = useState(0);
  useEffect(() => {
    if (level > 0) setLevel(0);
  }, [level]);
  return <p>Level {level}</p>;
}
