export const VAT_RATE = 0.21;
export const FREE_SHIPPING_FROM = 10_000;

const SHIPPING = 495;
const EXPRESS_SURCHARGE = 900;
const VOLUME_DISCOUNTS = [
  { from: 50, rate: 0.15 },
  { from: 10, rate: 0.05 },
];

export function volumeDiscount(quantity) {
  return VOLUME_DISCOUNTS.find(({ from }) => quantity >= from)?.rate ?? 0;
}

export function lineTotal(unitPrice, quantity) {
  return Math.round(unitPrice * quantity * (1 - volumeDiscount(quantity)));
}

export function shippingCost(subtotal, express = false) {
  const base = subtotal === 0 || subtotal >= FREE_SHIPPING_FROM ? 0 : SHIPPING;
  return express ? base + EXPRESS_SURCHARGE : base;
}

export const vatOn = (net) => Math.round(net * VAT_RATE);

export function orderTotal({ unitPrice, quantity, express }) {
  const subtotal = lineTotal(unitPrice, quantity);
  return subtotal + shippingCost(subtotal, express);
}

export function revenueOf(orders) {
  return orders
    .filter(({ status }) => status !== 'refunded')
    .reduce((sum, order) => sum + orderTotal(order), 0);
}
