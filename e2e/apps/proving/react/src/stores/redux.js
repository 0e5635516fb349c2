import { combineReducers, legacy_createStore as createStore } from 'redux';
import { inventoryReducer } from './inventory.js';

export const store = createStore(combineReducers({ inventory: inventoryReducer }));
