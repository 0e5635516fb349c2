import { useState } from 'react';
import { createRoot } from 'react-dom/client';
import { create } from 'zustand';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const nested = (levels) => (levels === 0 ? 'bottom' : { below: nested(levels - 1) });

/** Past each limit that a model's reply has: items, keys, length and depth. */
const BIG = {
  list: times(6000, (index) => index),
  wide: Object.fromEntries(times(25_000, (index) => [`key${index}`, index])),
  text: 'word '.repeat(10_000),
  deep: nested(80),
};

const useBig = create(() => ({
  ...BIG,
  ...Object.fromEntries(times(12, (index) => [`flag${index}`, true])),
}));

const useOrders = create(() => ({
  rows: times(100_000, (id) => ({
    id,
    paid: id % 2 === 0,
    note: `Order ${id} `.padEnd(170, 'of a regular '),
  })),
}));

const useEndless = create(() => ({ deep: nested(300), texts: times(40, () => 'word '.repeat(200_000)) }));

function Row() {
  return <li />;
}

function Holder({ onRead }) {
  const [big] = useState(BIG);
  const counts = [useBig((state) => state.list.length), useOrders((state) => state.rows.length)];
  const depth = useEndless((state) => typeof state.deep);
  return <button onClick={onRead}>{`${big.list.length} ${counts} ${depth}`}</button>;
}

function App() {
  return (
    <main>
      <Holder onRead={() => BIG} />
      <ul>
        {times(1200, (index) => (
          <Row key={`a row whose key is longer than a model is shown, number ${index}`} />
        ))}
      </ul>
    </main>
  );
}

createRoot(document.getElementById('root')).render(<App />);
