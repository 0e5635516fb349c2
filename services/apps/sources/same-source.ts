/** Compilers may drop a file's byte order mark and change its line endings, so those do not count. */
export function isSameSource(a: string, b: string): boolean {
  return plainSource(a) === plainSource(b);
}

export function plainSource(text: string): string {
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}
