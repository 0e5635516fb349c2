import { afterNextRender, Component } from '@angular/core';
import { Cart } from './cart';
import { Counter } from './counter';
import { Order } from './order';
import { Product } from './product';

@Component({
  selector: 'app-shop',
  imports: [Cart, Counter, Order, Product],
  template: `
    @for (product of products; track product.name) {
      <app-product [name]="product.name" [cents]="product.cents" />
    }
    <app-counter [step]="1" />
    <app-cart />
    <app-order />
  `,
})
export class Shop {
  products = [
    { name: 'Tea', cents: 300 },
    { name: 'Coffee', cents: 450 },
  ];

  constructor() {
    afterNextRender(() => (document.body.dataset['ready'] = 'true'));
  }
}
