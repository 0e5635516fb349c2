import { Component, lazy, memo, Suspense, useState } from 'react';
import { Badge } from './Badge.jsx';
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

export function App({ greeting }) {
  const [isLate, setLate] = useState(false);
  return (
    <Suspense>
      <h1>{greeting}</h1>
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
