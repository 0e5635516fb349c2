import { useQuery } from '@tanstack/react-query';
import { useAtom, useAtomValue } from 'jotai';
import { useState } from 'react';
import { useDispatch, useSelector } from 'react-redux';
import { Outlet, useParams } from 'react-router';
import { Capped, Cart, Clock } from './Cart.jsx';
import { Fragile, Guard, Oddities } from './Oddities.jsx';
import { loudAtom, orders, ThemeContext, useBasket, useLegacy, volumeAtom } from './stores.js';

export function App() {
  const [theme, setTheme] = useState('light');
  return (
    <ThemeContext.Provider value={{ theme, setTheme }}>
      <Stores />
      <Outlet />
    </ThemeContext.Provider>
  );
}

function Stores() {
  const placed = useSelector((state) => state.orders.placed);
  const dispatch = useDispatch();
  const { items, add } = useBasket();
  const visits = useLegacy((state) => state.visits);
  const [volume] = useAtom(volumeAtom);
  const loud = useAtomValue(loudAtom);
  const { data } = useQuery({
    queryKey: ['user', 1],
    queryFn: () => ({ name: 'Grace' }),
    staleTime: Infinity,
  });
  const order = () => {
    dispatch(orders.actions.place());
    add('jam');
  };
  return (
    <header>
      <p id="stores">{`placed ${placed}; ${items}; visits ${visits}; volume ${volume} ${loud}; ${data?.name}`}</p>
      <button id="order" onClick={order}>
        Order
      </button>
    </header>
  );
}

export function Home() {
  return (
    <main>
      <Cart title="Your cart" />
      <Clock />
      <Capped />
      <Oddities />
      <Guard>
        <Fragile />
      </Guard>
      {Array.from({ length: 200 }, (_, index) => (
        <Row key={index} index={index} />
      ))}
    </main>
  );
}

function Row({ index }) {
  return <li>Item {index}</li>;
}

export function Product() {
  return <h1>Product {useParams().id}</h1>;
}

export function Aside() {
  return <aside>A second root</aside>;
}
