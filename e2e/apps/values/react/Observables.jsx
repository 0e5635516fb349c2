import { autorun, configure, makeAutoObservable, observable, runInAction } from 'mobx';
import { observer, useLocalObservable } from 'mobx-react-lite';
import { createContext, useContext } from 'react';

configure({ enforceActions: 'always' });

class Line {
  constructor(basket, name) {
    Object.assign(this, { basket, name, quantity: 1 });
    makeAutoObservable(this);
  }
  label() {
    return `${this.quantity} ${this.name}`;
  }
}

class Basket {
  lines = [new Line(this, 'tea'), new Line(this, 'jam')];
  stock = new Map([['tea', 5]]);
  tags = new Set(['new']);
  constructor() {
    makeAutoObservable(this);
  }
  get summary() {
    return this.lines.map((line) => line.label()).join();
  }
  get audited() {
    return globalThis.touched.push('computed');
  }
  sell() {
    this.lines[0].quantity++;
    this.stock.set('tea', this.stock.get('tea') - 1);
  }
}

const basket = new Basket();
const Stores = createContext();
const stores = { session: observable({ user: 'Ada' }) };
const notes = observable(['first']);
const level = observable.box(1);

globalThis.summaries = [];
autorun(() => globalThis.summaries.push(basket.summary));

const Shop = observer(function Shop({ box }) {
  const { session } = useContext(Stores);
  const local = useLocalObservable(() => ({ open: false }));
  return (
    <>
      <p id="shop">
        {[
          basket.summary,
          [...basket.stock],
          [...basket.tags],
          session.user,
          local.open,
          notes,
          box.get(),
        ].join(' | ')}
      </p>
      <button id="sell" onClick={() => basket.sell()}>
        Sell
      </button>
      <button id="note" onClick={() => runInAction(() => notes.push('second'))}>
        Note
      </button>
    </>
  );
});

export function Observables() {
  return (
    <Stores value={stores}>
      <Shop box={level} />
    </Stores>
  );
}
