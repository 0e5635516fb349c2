import { books } from './books.js';
import { api } from './plugin.js';
import { shop } from './shop.js';

export const apiFor = (app, options) => api(app === 'react' ? shop : books, options);
