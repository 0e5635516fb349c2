// One flat list whose rows all change at once: ?framework=react|vue|dom&rows=3000
import './client.js';
import { useState } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';
import { createApp, h, nextTick, ref } from 'vue';

const query = new URLSearchParams(location.search);
const ids = Array.from({ length: Number(query.get('rows')) }, (_, id) => id);
const root = document.getElementById('root');

function Row({ id, turn }) {
  const [open] = useState(false);
  return (
    <li hidden={open}>
      <b>Row {id}</b> <i>{turn}</i>
    </li>
  );
}

function List() {
  const [turn, setTurn] = useState(0);
  globalThis.change = () => flushSync(() => setTurn(turn + 1));
  return (
    <ul>
      {ids.map((id) => (
        <Row key={id} id={id} turn={turn} />
      ))}
    </ul>
  );
}

function vue() {
  const turn = ref(0);
  const Item = {
    name: 'Row',
    props: ['id', 'turn'],
    data: () => ({ open: false }),
    render: ({ id, turn, open }) => h('li', { hidden: open }, [h('b', `Row ${id}`), ' ', h('i', turn)]),
  };
  globalThis.change = () => nextTick(void turn.value++);
  const rows = () => ids.map((id) => h(Item, { key: id, id, turn: turn.value }));
  createApp({ setup: () => ({ turn }), render: () => h('ul', rows()) }).mount(root);
}

function dom() {
  root.innerHTML = `<div>${ids.map((id) => `<li><b>Row ${id}</b> <i>0</i></li>`).join('')}</div>`;
  globalThis.change = () => root.querySelectorAll('i').forEach((cell) => cell.textContent++);
}

({ react: () => createRoot(root).render(<List />), vue, dom })[query.get('framework')]();
