import { patchState, signalStore, withMethods, withState } from '@ngrx/signals';
import { createAction, createReducer, on } from '@ngrx/store';

export const WishStore = signalStore(
  { providedIn: 'root' },
  withState({ titles: ['Mug'] }),
  withMethods((store) => ({
    add: (title: string) => patchState(store, ({ titles }) => ({ titles: [...titles, title] })),
  })),
);

export const liked = createAction('liked');
export const likes = createReducer(
  0,
  on(liked, (count) => count + 1),
);
