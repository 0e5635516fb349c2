// State that a careless write would damage.
import { createContext, useContext, useEffect, useMemo, useRef, useState } from 'react';
import { createRoot } from 'react-dom/client';

const Panel = createContext(null);
Panel.displayName = 'Panel';

function Shell({ children }) {
  const [saving] = useState(false);
  const [wide] = useState(true);
  const [pinned] = useState(true);
  const value = useMemo(() => ({ locked: false, pinned }), [pinned]);
  return (
    <Panel.Provider value={value}>
      <p id="shell">{`saving ${saving}, wide ${wide}, pinned ${pinned}`}</p>
      {children}
    </Panel.Provider>
  );
}

function Reader() {
  const { locked, pinned } = useContext(Panel);
  return <p id="reader">{`locked ${locked}, pinned ${pinned}`}</p>;
}

class Account {
  #balance = 1;
  get balance() {
    return this.#balance;
  }
  set balance(balance) {
    if (balance < 0) throw new RangeError('No overdraft');
    this.#balance = balance;
  }
}

const held = (window.held = { own: new Account(), nested: new Account(), options: { speed: 1 } });

function Bank() {
  const [own] = useState(held.own);
  const [books] = useState({ nested: held.nested });
  const options = useRef(held.options);
  const visits = useRef(0);
  const field = useRef(null);
  held.visits = visits;
  return (
    <>
      <p id="bank">{`${own.balance} ${books.nested.balance}`}</p>
      <input id="amount" ref={field} />
      <Teller visits={visits} options={options} />
    </>
  );
}

function Teller() {
  return <p>Teller</p>;
}

function Todos() {
  const [form] = useState({ a: 0, b: 0, c: 0 });
  const [todos, setTodos] = useState([
    { id: 1, title: 'Wash', done: false },
    { id: 2, title: 'Cook', done: true },
  ]);
  const [notes, setNotes] = useState([
    { text: 'Milk', seen: false },
    { text: 'Eggs', seen: true },
  ]);
  const [session, setSession] = useState({ token: 'first' });
  useEffect(() => void Object.assign(held, { setTodos, setNotes, setSession }), []);
  return (
    <>
      <p id="form">{Object.values(form).join(' ')}</p>
      <p id="todos">{[...todos, ...notes].map((item) => Object.values(item).join(' ')).join(', ')}</p>
      <p id="session">{session.token.length}</p>
    </>
  );
}

createRoot(document.getElementById('root')).render(
  <Shell>
    <Reader />
    <Bank />
    <Todos />
  </Shell>,
);
