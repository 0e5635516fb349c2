import { configureStore } from '@reduxjs/toolkit';
import { fromJS, List, Map, OrderedMap, OrderedSet, Record, Stack } from 'immutable';
import { useState, useSyncExternalStore } from 'react';

const Person = Record({ name: '', age: 0 }, 'Person');

const store = configureStore({
  middleware: () => [],
  reducer: (state = fromJS({ todos: [{ title: 'Tea', done: false }], archive: [] }), { type }) =>
    type === 'finish' ? state.setIn(['todos', 0, 'done'], true) : state,
});

const initial = {
  people: List([Person({ name: 'Ada', age: 36 })]),
  byId: OrderedMap([[7, Map({ plain: { size: 1 } })]]),
  tags: OrderedSet(['a']),
  trail: Stack(['top', 'bottom']),
};

export function Collections() {
  const [data] = useState(initial);
  const state = useSyncExternalStore(store.subscribe, store.getState);
  return (
    <>
      <p id="collections">{Object.values(data).join(' ')}</p>
      <p id="redux">{String(state)}</p>
      <button id="finish" onClick={() => store.dispatch({ type: 'finish' })}>
        Finish
      </button>
      <Card person={data.people.first()} />
    </>
  );
}

function Card({ person }) {
  return <i>{person.name}</i>;
}
