import { useEffect, useState } from 'react';

const CITIES = ['Oslo', 'Lima', 'Pune', 'Kyiv', 'Cork'];
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const explode = () => {
  throw new Error('handler exploded');
};

function Counter() {
  const [count, setCount] = useState(0);
  return (
    <section>
      <button id="increment" onClick={() => setCount(count + 1)}>
        Increment
      </button>
      <p id="count">{`Count is ${count}.`}</p>
    </section>
  );
}

function Later({ name, work }) {
  const [runs, setRuns] = useState(0);
  return (
    <section>
      <button onClick={() => work().then(() => setRuns((before) => before + 1))}>{`Run ${name}`}</button>
      <p>{`${name} done ${runs}.`}</p>
    </section>
  );
}

/** Each round is armed by the render of the one before, as in many data libraries. */
function Poller({ url }) {
  const [polls, setPolls] = useState(0);
  useEffect(() => {
    const timer = setTimeout(() => fetch(url).then(() => setPolls(polls + 1)), 100);
    return () => clearTimeout(timer);
  }, [polls, url]);
  return <p>{`Polled ${polls} times.`}</p>;
}

function Form() {
  const [name, setName] = useState('');
  const [quantity, setQuantity] = useState('');
  return (
    <form>
      <label>
        Full name <input id="name" value={name} onChange={({ target }) => setName(target.value)} />
      </label>
      <label>
        Quantity{' '}
        <input
          value={quantity}
          onChange={({ target }) => /^\d*$/.test(target.value) && setQuantity(target.value)}
        />
      </label>
      <p id="hello">{`Hello ${name}.`}</p>
    </form>
  );
}

function Row({ id }) {
  return (
    <tr>
      <td>{id}</td>
      <td>{`User ${id}`}</td>
      <td>{CITIES[id % CITIES.length]}</td>
      <td>
        <button>{`Edit row ${id}`}</button>
      </td>
    </tr>
  );
}

export function App({ rows, polls, server }) {
  return (
    <main>
      <h1>People</h1>
      <Counter />
      <Later name="timer300" work={() => sleep(300)} />
      <Later name="fetch300" work={() => fetch('/api/slow?ms=300')} />
      <Later name="timer800" work={() => sleep(800)} />
      <button onClick={explode}>Throw</button>
      {server && <Later name="held" work={() => fetch(`${server}/click`)} />}
      {polls && <Poller url={server ? `${server}/poll` : '/index.html?poll'} />}
      <Form />
      <table>
        <tbody>
          {Array.from({ length: rows }, (_, index) => (
            <Row key={index} id={index + 1} />
          ))}
        </tbody>
      </table>
    </main>
  );
}
