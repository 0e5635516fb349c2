import { makeAutoObservable, observable } from 'mobx';
import { createContext, useContext } from 'react';
import { lineTotal, shippingCost, vatOn } from '../lib/pricing.js';

const COUPONS = new Map([
  ['SPRING10', 0.1],
  ['TRADE20', 0.2],
]);

export class QuoteLine {
  quantity = 1;

  constructor({ sku, name, price }) {
    this.sku = sku;
    this.name = name;
    this.price = price;
    makeAutoObservable(this);
  }

  get total() {
    return lineTotal(this.price, this.quantity);
  }

  setQuantity(quantity) {
    this.quantity = Math.max(0, Math.floor(quantity) || 0);
  }
}

export class QuoteStore {
  lines = observable.map();
  coupon = '';

  constructor() {
    makeAutoObservable(this, {}, { autoBind: true });
  }

  get subtotal() {
    return [...this.lines.values()].reduce((sum, line) => sum + line.total, 0);
  }

  get discount() {
    return Math.round(this.subtotal * (COUPONS.get(this.coupon) ?? 0));
  }

  get shipping() {
    return shippingCost(this.subtotal - this.discount);
  }

  get net() {
    return this.subtotal - this.discount + this.shipping;
  }

  get vat() {
    return vatOn(this.net);
  }

  get total() {
    return this.net + this.vat;
  }

  add(product) {
    const line = this.lines.get(product.sku);
    if (line) line.setQuantity(line.quantity + 1);
    else this.lines.set(product.sku, new QuoteLine(product));
  }

  remove(sku) {
    this.lines.delete(sku);
  }

  setCoupon(code) {
    this.coupon = code.trim().toUpperCase();
  }

  clear() {
    this.lines.clear();
    this.coupon = '';
  }
}

export const QuoteContext = createContext(new QuoteStore());
export const useQuote = () => useContext(QuoteContext);
