import { AsyncPipe } from '@angular/common';
import { Component, inject } from '@angular/core';
import { CartStore } from './cart-store';
import { format } from './pricing';

@Component({
  selector: 'app-cart',
  imports: [AsyncPipe],
  template: `
    <p id="total">{{ format(cart.sum()) }}</p>
    <output>Coupon: {{ cart.coupon$ | async }}</output>
  `,
})
export class Cart {
  protected readonly cart = inject(CartStore);
  protected readonly format = format;
}
