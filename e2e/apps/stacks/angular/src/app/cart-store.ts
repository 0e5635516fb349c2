import { computed, Injectable, signal } from '@angular/core';
import { BehaviorSubject } from 'rxjs';
import { total } from './pricing';

export interface Item {
  name: string;
  cents: number;
}

@Injectable({ providedIn: 'root' })
export class CartStore {
  readonly items = signal<Item[]>([]);
  readonly sum = computed(() => total(this.items()));
  readonly coupon$ = new BehaviorSubject('none');

  add(item: Item) {
    this.items.update((items) => [...items, item]);
  }
}
