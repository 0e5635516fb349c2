// Values that note in `touched` whenever their code runs.
import { QueryClient, useQuery } from '@tanstack/react-query';
import { Seq } from 'immutable';
import { atom, useSetAtom } from 'jotai';
import { createContext, useState } from 'react';
import { proxy, useSnapshot } from 'valtio';

const touched = (globalThis.touched = []);
const touch = (name) => touched.push(name);

class Order {
  #id = 7;
  lines = [{ price: 2 }, { price: 3 }];
  reads = 0;
  get id() {
    return this.#id;
  }
  get total() {
    return this.lines.reduce((sum, { price }) => sum + price, 0);
  }
  get counted() {
    return ++this.reads;
  }
  get sorted() {
    return this.lines.reverse();
  }
  get described() {
    return this.toString();
  }
  get taxed() {
    return this.lines.reduce((sum, line) => sum + line.price, 0) * touch('taxed');
  }
  toJSON() {
    return touch('toJSON');
  }
  toString() {
    return touch('toString');
  }
}

class Shelf extends Map {
  [Symbol.iterator]() {
    touch('iterator');
    return super[Symbol.iterator]();
  }
}

class Failure extends Error {
  toString() {
    return touch('error');
  }
}

const TRAPS = ['get', 'has', 'ownKeys', 'getOwnPropertyDescriptor', 'getPrototypeOf'];
const trap = (name) => [name, (...given) => (touch(name), Reflect[name](...given))];
const tracked = (target) => new Proxy(target, Object.fromEntries(TRAPS.map(trap)));

let note = 'draft';
const things = {
  order: new Order(),
  shelf: new Shelf([['a', 1]]),
  tracked: tracked({ name: 'Ada', list: tracked([1]) }),
  virtual: tracked({}),
  lazy: Seq([1]).map(() => touch('seq')),
  thenable: { then: () => touch('then') },
  get note() {
    touch('note');
    return note;
  },
  set note(next) {
    note = next;
  },
};

const Tracked = createContext();
const provided = {
  get store() {
    return touch('store');
  },
};
const doubled = atom(
  () => touch('atom'),
  () => undefined,
);
const queries = new QueryClient();
const profile = proxy({ name: 'Ada', visits: 0 });
globalThis.renders = 0;

function Holder() {
  return null;
}

function Subscriber() {
  globalThis.renders++;
  const query = useQuery({ queryKey: ['tea'], initialData: 'green', enabled: false }, queries);
  const snapshot = useSnapshot(profile);
  return (
    <p>
      {query.data} {snapshot.name}
      <Holder held={{ query, snapshot }} />
    </p>
  );
}

export function Touchy() {
  const [state, setState] = useState({ things, clicks: 0 });
  useSetAtom(doubled);
  const act = () => {
    console.debug(things);
    void Promise.reject(new Failure('late'));
    setState({
      things: Object.create(Object.prototype, Object.getOwnPropertyDescriptors(things)),
      clicks: 1,
    });
  };
  const changeUnread = () => {
    profile.visits++;
    queries.setQueryData(['tea'], 'green', { updatedAt: 5 });
  };
  return (
    <Tracked value={provided}>
      <button id="touchy" onClick={act}>
        Clicked {state.clicks}
      </button>
      <button id="unread" onClick={changeUnread}>
        Change what is not shown
      </button>
      <Subscriber />
    </Tracked>
  );
}
