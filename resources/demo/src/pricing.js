const COUPONS = {
  WELCOME10: { percent: 10 },
  ROASTER25: { percent: 25 },
};

export function subtotalOf(lines) {
  return lines.reduce((sum, { coffee, bags }) => sum + coffee.cents * bags, 0);
}

/** Shoppers may type a code in any case. */
export function isCoupon(code) {
  return Object.hasOwn(COUPONS, code.toUpperCase());
}

/** The percentage that a coupon code takes off the order. */
export function discountFor(code) {
  const coupon = COUPONS[code];
  return coupon.percent;
}

export function formatPrice(cents) {
  return `$${(cents / 100).toFixed(2)}`;
}
