import { format, parseISO } from 'date-fns';

const money = new Intl.NumberFormat('en-GB', { style: 'currency', currency: 'EUR' });
const count = new Intl.NumberFormat('en-GB');

export const formatMoney = (cents) => money.format(cents / 100);
export const toCents = (amount) => Math.round(Number(amount) * 100);
export const plural = (number, noun) => `${count.format(number)} ${noun}${number === 1 ? '' : 's'}`;
export const capitalize = (word) => word[0].toUpperCase() + word.slice(1);

/** A calendar day has no time zone, so it is read and written as local time. */
export const formatDay = (day) => format(parseISO(day), 'd MMM yyyy');
export const toDay = (date) => format(date, 'yyyy-MM-dd');

const dayFormats = new Map();

/** The day on which a moment fell in the shop's time zone. */
export function dayIn(timeZone, timestamp) {
  if (!dayFormats.has(timeZone)) dayFormats.set(timeZone, new Intl.DateTimeFormat('en-CA', { timeZone }));
  return dayFormats.get(timeZone).format(new Date(timestamp));
}
