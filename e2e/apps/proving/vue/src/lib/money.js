const money = new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'EUR' });

export const formatMoney = (cents) => money.format(cents / 100);
export const toCents = (amount) => Math.round(amount * 100);
export const grossOf = ({ net, taxRate }) => Math.round(net * (1 + taxRate / 100));
export const sumOf = (expenses) => expenses.reduce((sum, { amount }) => sum + amount, 0);
