import { Component, useState } from 'react';

class Money {
  cents = 250;
  toJSON() {
    return '2.50';
  }
}

function oddValues() {
  const loop = { name: 'loop' };
  loop.self = loop;
  return {
    loop,
    map: new Map([['a', { deep: 1 }]]),
    set: new Set([1, 2]),
    date: new Date(0),
    big: 2n ** 64n,
    nan: NaN,
    node: document.body,
    money: new Money(),
    'dotted.key': 1,
    anything: new Proxy({}, { get: (_, key) => (typeof key === 'symbol' ? undefined : () => key) }),
    hostile: {
      get broken() {
        throw new Error('no reading');
      },
    },
  };
}

export function Oddities() {
  const [odd] = useState(oddValues);
  const [rows] = useState(() => Array.from({ length: 5000 }, (_, id) => ({ id, label: `Row ${id}` })));
  const [password, setPassword] = useState('');
  return (
    <form>
      <output>{`${odd.map.size} ${odd.date.getUTCFullYear()} ${rows.length}`}</output>
      <input
        id="password"
        type="password"
        value={password}
        onChange={({ target }) => setPassword(target.value)}
      />
    </form>
  );
}

export function Fragile() {
  const [broken, setBroken] = useState(false);
  if (broken) throw new Error('Fragile broke');
  return (
    <button id="break" onClick={() => setBroken(true)}>
      Break
    </button>
  );
}

export class Guard extends Component {
  state = { failed: false };
  static getDerivedStateFromError = () => ({ failed: true });

  render() {
    return this.state.failed ? <p>Something broke</p> : this.props.children;
  }
}
