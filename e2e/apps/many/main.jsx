import { configureStore } from '@reduxjs/toolkit';
import { observable } from 'mobx';
import { createContext } from 'react';
import { createRoot } from 'react-dom/client';
import { createApp, h, reactive } from 'vue';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));

const Root = createContext();
const root = Object.fromEntries(times(80, (index) => [`mobx${index}`, observable({ index })]));
createRoot(document.getElementById('react')).render(<Root value={root}>React</Root>);

const provided = times(120, (index) => reactive({ index }));
const app = createApp({ render: () => h('button', { onClick: () => provided[60].index++ }, 'Count') });
provided.forEach((state, index) => app.provide(`provided${index}`, state));
app.mount('#vue');

const store = configureStore({ reducer: (state = {}) => state });
times(250, (index) => store.dispatch({ type: `action${index}` }));

times(60, (index) => history.pushState(null, '', `#visit${index}`));
