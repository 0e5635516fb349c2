import { List, Map, Record, Set } from 'immutable';

export const LOW_STOCK = 10;

const Item = Record({ sku: '', name: '', stock: 0 }, 'Item');
const Adjustment = Record({ sku: '', from: 0, to: 0 }, 'Adjustment');

const initialState = Map({ items: Map(), watched: Set(), history: List() });

export const productsLoaded = (products) => ({ type: 'inventory/productsLoaded', payload: products });
export const stockAdjusted = (sku, by) => ({ type: 'inventory/stockAdjusted', payload: { sku, by } });
export const countsImported = (counts) => ({ type: 'inventory/countsImported', payload: counts });
export const watchToggled = (sku) => ({ type: 'inventory/watchToggled', payload: sku });
export const adjustmentUndone = () => ({ type: 'inventory/adjustmentUndone' });
export const stockSaved = () => ({ type: 'inventory/stockSaved' });

function setStock(state, sku, to) {
  const from = state.getIn(['items', sku, 'stock']);
  if (from === undefined || from === to || to < 0) return state;
  return state
    .setIn(['items', sku, 'stock'], to)
    .update('history', (history) => history.push(Adjustment({ sku, from, to })));
}

export function inventoryReducer(state = initialState, { type, payload }) {
  switch (type) {
    case 'inventory/productsLoaded': {
      const loaded = Map(payload.map((product) => [product.sku, Item(product)]));
      // Counts that are not saved yet win over the server's.
      return state.update('items', (items) =>
        state.get('history').isEmpty() ? loaded : loaded.merge(items),
      );
    }
    case 'inventory/stockAdjusted':
      return setStock(state, payload.sku, state.getIn(['items', payload.sku, 'stock']) + payload.by);
    case 'inventory/countsImported':
      return payload.reduce((next, { sku, count }) => setStock(next, sku, count), state);
    case 'inventory/watchToggled':
      return state.update('watched', (watched) =>
        watched.has(payload) ? watched.delete(payload) : watched.add(payload),
      );
    case 'inventory/adjustmentUndone': {
      const last = state.get('history').last();
      if (!last) return state;
      return state
        .setIn(['items', last.sku, 'stock'], last.from)
        .update('history', (history) => history.pop());
    }
    case 'inventory/stockSaved':
      return state.set('history', List());
    default:
      return state;
  }
}

export const selectItems = (state) => state.inventory.get('items');
export const selectWatched = (state) => state.inventory.get('watched');
export const selectHistory = (state) => state.inventory.get('history');
