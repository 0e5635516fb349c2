/** A whole number has no decimals, so any mark between groups of three digits is a separator. */
export function parseWholeNumber(typed: string): number {
  if (/^(\d+|\d{1,3}([,.'’\s]\d{3})+)$/.test(typed)) return Number(typed.replace(/\D/g, ''));
  throw new Error(`“${typed}” is not a whole number. Write it as 4000.`);
}

/** Returns milliseconds. A comma is refused, because 1,500 may mean 1.5 or 1500. */
export function parseSeconds(typed: string): number {
  if (/^(\d+(\.\d+)?|\.\d+)$/.test(typed)) return Math.round(Number(typed) * 1000);
  throw new Error(`“${typed}” is not a number of seconds. Write it as 1500 or 1.5.`);
}
