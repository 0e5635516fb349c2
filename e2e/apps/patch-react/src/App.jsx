import { Component, lazy, memo, Suspense, useState } from 'react';
import { create } from 'zustand';
import { Badge, label } from './Badge.jsx';
import { Counter } from './Counter.tsx';
import { useBasket } from './basket.js';

const Late = lazy(() => import('./Late.jsx'));

class Tally extends Component {
  state = { marks: 0 };

  mark = () => this.setState({ marks: this.state.marks + 1 });

  render() {
    return (
      <button id="tally" onClick={this.mark}>
        {this.state.marks}
      </button>
    );
  }
}

const Basket = memo(() => {
  const { items, add } = useBasket();
  return (
    <button id="basket" onClick={add}>
      {items}
    </button>
  );
});
Basket.displayName = 'ShoppingBasket';

const useVisits = create(() => ({ visits: 0 }));

export const shout = (text) => text;

export function App({ greeting }) {
  const { visits } = useVisits();
  const [isLate, setLate] = useState(false);
  return (
    <Suspense>
      <h1 title={label()}>{shout(greeting)}</h1>
      <button id="visits" onClick={() => useVisits.setState({ visits: visits + 1 })}>
        {visits}
      </button>
      <Counter />
      <Tally />
      <Basket />
      <Badge />
      <button id="more" onClick={() => setLate(true)}>
        More
      </button>
      {isLate && <Late />}
    </Suspense>
  );
}
