import { useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const CELLS_PER_GROUP = 100;
const groups = Number(new URLSearchParams(location.search).get('cells')) / CELLS_PER_GROUP;
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

function Cell({ value }) {
  return <li>{value}</li>;
}

function Group({ turn }) {
  return (
    <ul>
      {times(CELLS_PER_GROUP, (index) => (
        <Cell key={index} value={turn + index} />
      ))}
    </ul>
  );
}

function Summary({ turn }) {
  return <p>{turn}</p>;
}

function App() {
  const [turn, setTurn] = useState(0);
  globalThis.renderAgain = () => flushSync(() => setTurn(turn + 1));
  return (
    <main>
      {times(groups, (index) => (
        <Group key={index} turn={turn} />
      ))}
      <Summary turn={turn} />
    </main>
  );
}

createRoot(document.getElementById('root')).render(<App />);
