import { Component, inject, Input, input } from '@angular/core';
import { CartStore } from './cart-store';
import { format } from './pricing';

@Component({
  selector: 'app-product',
  template: `
    <p>{{ name() }} {{ format(cents) }}</p>
    <button (click)="cart.add({ name: name(), cents })">Add {{ name() }}</button>
  `,
})
export class Product {
  readonly name = input.required<string>();
  @Input() cents = 0;
  protected readonly cart = inject(CartStore);
  protected readonly format = format;
}
