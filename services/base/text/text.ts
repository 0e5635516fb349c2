/** The first `length` UTF-16 units, without half a character at the end. */
export function head(text: string, length: number): string {
  return text.slice(0, length).replace(/[\uD800-\uDBFF]$/, '');
}

/** Cuts a text to about `length`, saying how much is missing. */
export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  const kept = head(text, length);
  return `${kept}… (${text.length - kept.length} more characters)`;
}

export function withoutTrailingSlashes(text: string): string {
  return text.replace(/(?<!\/)\/+$/, '');
}

export function plural(count: number, noun: string, nouns = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : nouns}`;
}

/** Makes foreign text safe to print: control characters could redraw a terminal, and so forge a prompt. */
export function printable(text: string): string {
  return text.replace(
    /(?![\n\t])[\p{Cc}\u202A-\u202E\u2066-\u2069]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** The number, from 1, of the line that holds an offset. As in editors, LF, CRLF and a lone CR each end a line. */
export function lineAt(text: string, offset: number): number {
  const isInsideCrlf = text[offset - 1] === '\r' && text[offset] === '\n';
  return text.slice(0, isInsideCrlf ? offset - 1 : offset).split(/\r\n?|\n/).length;
}
